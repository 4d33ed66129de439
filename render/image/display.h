#pragma once

#include "render/image/picture.h"
#include "render/image/view_transform.h"

#include <cstdint>

namespace raystage {

// Pictures as screens and 8- and 16-bit files want them: sRGB with straight alpha, over their backdrop.

/// From 0 to 1.
std::vector<glm::vec4> toDisplay(const Picture& picture, const Look& look);

/// Four bytes a pixel, in the order red, green, blue, alpha.
std::vector<std::uint8_t> toDisplayBytes(const Picture& picture, const Look& look);

/// For a linear value from 0 to 1.
std::uint8_t srgbByteOf(float linear);

} // namespace raystage
