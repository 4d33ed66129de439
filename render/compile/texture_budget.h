#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace raystage {

/// The bytes that a scene's images may take: RAYSTAGE_TEXTURE_MB, or else a third of the memory that we may use.
std::uint64_t textureBudget();

/// How often to halve each image so that all fit, with their mip levels. The largest give way first.
std::vector<int> halvingsToFit(std::span<const std::uint64_t> sizes, std::uint64_t budget);

} // namespace raystage
