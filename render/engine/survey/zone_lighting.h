#pragma once

#include "render/compile/light_tree.h"
#include "render/engine/survey/zone_tree.h"
#include "render/kernel/light_probe.h"

#include <functional>

namespace raystage {

using AskProbes = std::function<void(std::span<const kernel::LightProbe<float>> probes, float* answers)>;

/// Finds by shadow rays which lights reach a district, and then each of its zones. It looks closer at the clusters that
/// do, and gives each a chance in proportion to what arrives from it. What was never seen to arrive keeps a small one.
void learnDistrict(const ZoneTree& tree, const ZoneTree::District& district, const LightTree& lights,
                   std::uint32_t seed, const AskProbes& ask, std::span<kernel::Zone> zones);

} // namespace raystage
