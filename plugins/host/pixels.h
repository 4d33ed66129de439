#pragma once

#include "scenegraph/schema/assets.h"

#include <glm/ext/vector_uint4_sized.hpp>

#include <functional>
#include <variant>

// The little that importing and exporting need to know of images. The image library lives in render/, which this
// module cannot see, so each program hands its decoder in.
namespace raystage {

/// RGBA bytes with straight alpha, top row first.
struct Pixels {
    int width = 0, height = 0;
    std::vector<glm::u8vec4> values;
    bool isLinear = false; ///< they come from floats, and so are not sRGB even if they are colours

    glm::u8vec4 at(int x, int y) const { return values[std::size_t(y) * width + x]; }
};

using DecodedValues = std::variant<std::vector<std::uint8_t>, std::vector<std::uint16_t>, std::vector<float>>;
Pixels toPixels(int width, int height, const DecodedValues& values);

void setImageDecoder(std::function<Pixels(const ImageSource&)> decode);

/// Takes `loadTexels`. Call it once, before the first import or export.
template <class Load>
void useImageDecoder(Load load) {
    setImageDecoder([load](const ImageSource& image) {
        const auto texels = load(image, {});
        return toPixels(texels->width, texels->height, texels->values);
    });
}

/// Throws an Error that says why, if the image cannot be read.
Pixels decodeImage(const ImageSource& image);

std::string encodePng(const Pixels& pixels);

} // namespace raystage
