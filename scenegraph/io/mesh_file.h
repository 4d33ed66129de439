#pragma once

#include "scenegraph/schema/assets.h"

#include <string_view>

// The .mesh format, which docs/scene-format.md describes.
namespace raystage {

std::string encodeMesh(const MeshData& mesh);
std::size_t encodedSizeOf(const MeshData& mesh);

/// Throws if the bytes are not one whole, consistent mesh.
Mesh decodeMesh(std::string_view bytes);
/// The same, with no second copy in memory.
Mesh loadMesh(const std::filesystem::path& file);

} // namespace raystage
