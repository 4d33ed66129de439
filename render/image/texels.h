#pragma once

#include "scenegraph/schema/assets.h"

#include <variant>

namespace raystage {

/// A decoded image: RGBA with straight alpha, top row first, at the depth that its file has.
struct Texels {
    int width = 0, height = 0;
    std::variant<std::vector<std::uint8_t>, std::vector<std::uint16_t>, std::vector<float>> values;
    std::unique_ptr<Texels> smaller; ///< the next mip level, if any
};

struct Reading {
    bool isSrgb = false, hasMipLevels = false;
    int halvings = 0; ///< of its width and height, to save memory

    auto operator<=>(const Reading&) const = default;
};

/// Bytes are left as they are stored. Deeper values are linear, finite and not negative: 16-bit ones are decoded
/// from sRGB if `isSrgb`. All who ask for one image share one copy. Throws an Error that names the file and the cause.
std::shared_ptr<const Texels> loadTexels(const ImageSource& source, Reading reading);

/// What `loadTexels` would take at full size, without mip levels. It reads only the header, and throws likewise.
std::uint64_t bytesInMemory(const ImageSource& source);

} // namespace raystage
