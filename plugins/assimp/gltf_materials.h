#pragma once

#include "plugins/assimp/gltf_document.h"

namespace raystage::importer {

/// One for each material of the document.
std::vector<Material> readGltfMaterials(const GltfDocument& document, Job& job);

} // namespace raystage::importer
