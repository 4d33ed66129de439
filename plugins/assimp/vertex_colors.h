#pragma once

#include "plugins/assimp/model.h"

namespace raystage::importer {

/// Lets the materials of coloured meshes show the colours, where the format means them to.
void useVertexColors(Model& model, Report& report);

} // namespace raystage::importer
