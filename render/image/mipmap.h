#pragma once

#include "render/image/texels.h"

namespace raystage {

/// Adds ever smaller copies, down to one texel. With `isSrgb`, bytes are averaged as the light that they stand for.
void addMipLevels(Texels& texels, bool isSrgb);

/// What each of a byte's values means.
const float* byteLevels(bool isSrgb);

} // namespace raystage
