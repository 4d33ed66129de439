#pragma once

#include "scenegraph/schema/assets.h"

#include <string_view>

// The .mesh format, which docs/scene-format.md describes.
namespace raystage {

std::string encodeMesh(const MeshData& mesh);

/// Throws if the bytes are not one whole, consistent mesh.
Mesh decodeMesh(std::string_view bytes);

} // namespace raystage
