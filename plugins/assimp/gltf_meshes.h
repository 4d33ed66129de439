#pragma once

#include "plugins/assimp/gltf_document.h"

namespace raystage::importer {

/// Throws if the meshes declare more triangles than the limit, before any is read.
void checkGltfSize(const GltfDocument& document);

/// The parts of a node's mesh, morphed by its weights. `joints` holds, for each joint of its skin if it has one,
/// the matrix from the bind shape to the node.
std::vector<Part> readGltfMesh(const GltfDocument& document, const Json& mesh, const std::vector<double>& weights,
                               std::span<const glm::dmat4> joints, Report& report);

} // namespace raystage::importer
