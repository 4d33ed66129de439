#pragma once

#include "render/image/texels.h"
#include "scenegraph/schema/properties.h"

namespace raystage {

/// An equirectangular picture of a photo studio, lit for the staged view.
Texels paintStudio(Studio studio);

} // namespace raystage
