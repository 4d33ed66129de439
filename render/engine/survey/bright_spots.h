#pragma once

#include "render/cpu/kernel_module.h"
#include "render/kernel/foci.h"

#include <functional>

namespace raystage {

/// Joins sparks, whose `light` is relative to their pixel's level, into balls. Each has the sum of theirs as its
/// chance.
std::vector<kernel::Focus<float>> brightSpotsOf(std::vector<kernel::Spark> sparks, kernel::Float3 camera);

/// Gives the radiance that surfaces send back along rays from what lights them directly.
using AskRays = std::function<void(std::span<const kernel::Ray<float>> rays, float* radiances)>;

/// Tries the most promising spots from a zone's points, and keeps those that the BSDF alone would find too seldom.
kernel::ZoneFoci<float> chooseFoci(std::span<const kernel::LitPoint<float>> points,
                                   std::span<const kernel::Focus<float>> spots, std::uint32_t seed, const AskRays& ask);

} // namespace raystage
