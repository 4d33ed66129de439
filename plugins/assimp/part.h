#pragma once

#include <assimp/mesh.h>
#include <glm/mat4x4.hpp>

#include <vector>

namespace raystage::importer {

// A smoothing group is one of these, or a positive number that faces must share to be smoothed together.
inline constexpr int flatShading = 0;
inline constexpr int smoothByAngle = -1;

inline constexpr int noMaterial = -1;

/// Faces of one node that have one material.
struct Part {
    const aiMesh* mesh;
    int material = noMaterial;     ///< an index into Model::materials
    int smoothing = smoothByAngle; ///< where the file gives no normals
    unsigned uvSet = 0;
    std::vector<double> morphWeights; ///< one for each morph target of the mesh, or none
    std::vector<glm::dmat4> bones;    ///< from the bind shape to the node, for each bone of the mesh, or none
};

} // namespace raystage::importer
