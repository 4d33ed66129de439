#pragma once

#include "render/kernel/part.h"
#include "scenegraph/schema/assets.h"

namespace raystage {

/// Tangents for kernel::Part, weighted as MikkTSpace weights them, so that normal maps baked with it come out right.
/// The mesh must have normals and these UVs.
std::vector<kernel::Float3> tangentsOf(const Mesh& mesh, const kernel::Float2* uvs);

} // namespace raystage
