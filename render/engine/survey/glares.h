#pragma once

#include "render/compile/light_tree.h"
#include "render/cpu/kernel_module.h"

#include <functional>

namespace raystage {

/// A point that a ray from a lamp or an emitter met. Its spark is the brighter the more strongly it is lit.
struct Glare {
    kernel::LitPoint<float> point;
    kernel::Spark spark;
};

using FindSurfaces = std::function<void(std::span<const kernel::Ray<float>>, std::vector<kernel::Landing<float>>&)>;

/// Sends rays from the lights that are not distant, in proportion to their power.
std::vector<Glare> findGlares(const LightTree& lights, std::uint32_t seed, std::uint32_t count,
                              const FindSurfaces& find);

} // namespace raystage
