#pragma once

#include "scenegraph/schema/entity.h"

namespace raystage {

/// The triangles of a shape: a mesh node's as it is shaded, or a primitive's, centred on its origin.
Mesh meshOf(const Entity& shape);

} // namespace raystage
