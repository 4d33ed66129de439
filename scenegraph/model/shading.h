#pragma once

#include "scenegraph/schema/entity.h"

namespace raystage {

/// A mesh node's mesh, smoothed, flattened or flipped as the node says.
Mesh shadedMeshOf(const Entity& node);

} // namespace raystage
