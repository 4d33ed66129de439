#pragma once

#include "plugins/assimp/surface.h"

namespace raystage::importer {

/// Gives each corner without a normal the one that its smoothing group asks for, unless all faces are flat.
void completeNormals(Surface& surface);

} // namespace raystage::importer
