#pragma once

#include "scenegraph/model/scene.h"

// An excerpt as one block of bytes that holds its meshes and embedded images, for another process to paste.
namespace raystage {

std::string encodeExcerpt(const Scene& excerpt);

/// Throws if the bytes are not one whole excerpt of this version.
Scene decodeExcerpt(std::string_view bytes);

} // namespace raystage
