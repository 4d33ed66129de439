#pragma once

#include "plugins/assimp/model.h"

#include <assimp/scene.h>

namespace raystage::importer {

/// Parses a file's bytes, with none of Assimp's post-processing. Its complaints go into the report.
std::shared_ptr<const aiScene> parseWithAssimp(std::string_view bytes, const char* extension, Report& report);

/// A root that has no faces is left out, with its transform. Each part's material is its index in the aiScene.
std::vector<Node> nodesOf(const aiScene& scene, Report& report);

/// For formats with no hierarchy: one node that has all of the faces, and no material.
Node soleNodeOf(const aiScene& scene, int smoothing, Report& report);

glm::dvec3 toGlm(const aiColor3D& color);
glm::dmat4 toGlm(const aiMatrix4x4& matrix);

} // namespace raystage::importer
