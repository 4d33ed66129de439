#pragma once

#include "plugins/exporters/glb_file.h"

namespace raystage {

/// `material` is principled.
nlohmann::json gltfMaterialOf(const Entity& material, GlbFile& file, ImagePacker& images, ExportJob& job);

} // namespace raystage
