#pragma once

#include "scenegraph/schema/assets.h"
#include "scenegraph/schema/error.h"

#include <span>

namespace raystage::bridge {

/// A mesh as modelling programs hold it: faces share vertices, but each corner has a normal and UVs of its own.
struct CornerMesh {
    std::span<const glm::vec3> positions;
    std::span<const glm::uvec3> triangles;         ///< of corners
    std::span<const std::uint32_t> cornerVertices; ///< with none, the corners are the vertices
    std::span<const glm::vec3> normals;            ///< these four have one for each corner, or none
    std::span<const glm::vec2> uvs, secondUvs;
    std::span<const glm::vec4> colors;
    std::span<const std::uint32_t> materialSlots; ///< one for each triangle, or none
};

/// Joins the corners of each vertex that are alike, and sorts the triangles by slot. Throws if the arrays do not agree.
Mesh weld(const CornerMesh& mesh, Warnings& warnings);

} // namespace raystage::bridge
