#pragma once

#include "plugins/assimp/assimp_scene.h"

namespace raystage::importer {

/// A material of COLLADA, 3DS or 3MF, which Assimp gives in the terms of the Phong model.
Material phongMaterial(const aiScene& scene, const aiMaterial& source, Job& job);

} // namespace raystage::importer
