#pragma once

#include "plugins/assimp/model.h"

namespace raystage::importer {

/// The only files that Assimp gets to see, by name. Readers mend what it would misread before it does.
using MemoryFiles = std::map<std::string, std::string_view>;

/// Parses one of the files, with none of Assimp's post-processing. Its complaints go into the report.
std::shared_ptr<const aiScene> parseWithAssimp(const std::string& name, const MemoryFiles& files, Report& report);

/// The hierarchy without Assimp's FBX helper nodes. A root that has no faces is left out, with its transform.
/// Each part's material is its index in the aiScene.
std::vector<Node> nodesOf(const aiScene& scene);

/// For formats with no hierarchy: one node that has all of the faces, and no material.
Node soleNodeOf(const aiScene& scene, int smoothing);

/// For each node, from its own axes to the file's.
std::vector<glm::dmat4> worldMatricesOf(const std::vector<Node>& nodes);

glm::dmat4 toGlm(const aiMatrix4x4& matrix);

} // namespace raystage::importer
