#pragma once

#include "plugins/assimp/fbx_outline.h"
#include "plugins/assimp/polygons.h"
#include "plugins/assimp/report.h"

namespace raystage::importer {

/// A mesh with its blend shapes applied, before any skin. `name` is for the report.
Polygons readFbxGeometry(const FbxObject& geometry, const std::string& name, Report& report);

/// The deformers of one subtype on a geometry, such as the clusters of its skin.
std::vector<const FbxObject*> deformersOf(const FbxObject& geometry, std::string_view subtype);

} // namespace raystage::importer
