#pragma once

#include "render/image/texels.h"

namespace raystage {

/// Half as wide and high. With `isSrgb`, bytes are averaged as the light that they stand for.
Texels halved(const Texels& texels, bool isSrgb);

/// Adds ever smaller copies, down to one texel.
void addMipLevels(Texels& texels, bool isSrgb);

} // namespace raystage
