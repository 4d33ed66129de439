#pragma once

#include "render/image/texels.h"

namespace raystage {

/// An equirectangular picture of a photo studio, lit for the staged view.
std::shared_ptr<const Texels> studioTexels();

} // namespace raystage
