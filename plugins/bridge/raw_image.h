#pragma once

#include "scenegraph/schema/assets.h"

namespace raystage::bridge {

struct RawImage {
    std::string_view pixels; ///< the bottom row comes first, and alpha is straight
    std::uint32_t width, height, channels;
    bool isFloat;
};

/// An embedded TIFF file that holds exactly these values. Throws if there are not as many as its size calls for.
ImageSource embed(const RawImage& image);

} // namespace raystage::bridge
