#pragma once

#include <cstddef>
#include <cstdint>

// What a scene may hold. Each is checked on the way in and on the way out, so whatever is saved can be opened.
namespace raystage::limits {

inline constexpr std::uint64_t sceneFileBytes = 1 << 30;
inline constexpr std::uint64_t meshTriangles = 500'000'000, meshVertices = 3 * meshTriangles;
inline constexpr std::uint64_t embeddedImageBytes = std::uint64_t(16) << 30;
/// Of nodes under nodes.
inline constexpr std::size_t nesting = 4096;
/// Copying and printing JSON recurse, and looking up a key takes linear time.
inline constexpr std::size_t jsonDepth = 200, jsonKeys = 4096;

/// Throws if a mesh of this size is too large.
void checkMeshSize(std::uint64_t vertices, std::uint64_t triangles);

} // namespace raystage::limits
