#pragma once

#include "scenegraph/model/objects.h"

namespace raystage {

/// Whether the shape shows an image but has no UVs, so that the tracer projects it as onto a box.
bool needsProjectedUvs(const Scene& scene, const Entity& shape);

/// All of a placement that the projection depends on.
glm::vec3 scaleOf(const glm::dmat4& toWorld);

/// The mesh with that projection as its UVs, since other programs have none. Its triangles then share no vertices.
MeshData withProjectedUvs(const MeshData& mesh, glm::vec3 scale);

} // namespace raystage
