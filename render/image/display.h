#pragma once

#include "render/image/picture.h"

#include <cstdint>

namespace raystage {

/// A pixel as screens and 8- and 16-bit files want it: sRGB from 0 to 1, with straight alpha. `gain` scales the light.
glm::vec4 toDisplay(glm::vec4 pixel, float gain);

/// Four bytes a pixel, in the order red, green, blue, alpha. `exposure` is in stops.
std::vector<std::uint8_t> toDisplayBytes(const Picture& picture, double exposure);

} // namespace raystage
