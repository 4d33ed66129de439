#pragma once

#include "plugins/assimp/polygons.h"

#include <filesystem>

namespace raystage::importer {

/// The lists that an OBJ's faces index.
struct ObjVertices {
    std::vector<glm::vec3> positions, normals;
    std::vector<glm::vec2> uvs;
    std::vector<glm::vec4> colors; ///< one for each position, or none
};

ObjVertices readObjVertices(const std::filesystem::path& file);

} // namespace raystage::importer
