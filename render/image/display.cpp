#include "render/image/display.h"

#include "scenegraph/schema/srgb.h"

#include <glm/common.hpp>
#include <tbb/parallel_for.h>

#include <array>

namespace raystage {
namespace {

/// Calls store(index, colour, alpha) for each pixel, with the screen's linear light.
template <class Store>
void forEachShownPixel(const Picture& picture, const Look& look, Store store) {
    const ViewMapper mapper(look);
    tbb::parallel_for(0, picture.height, [&](std::size_t row) {
        const std::size_t first = row * picture.width;
        std::vector<glm::vec3> colors(picture.width);
        for (std::size_t x = 0; x < colors.size(); ++x) {
            const glm::vec4 pixel = picture.pixels[first + x];
            colors[x] = glm::vec3(pixel) * (pixel.a > 0 ? 1 / pixel.a : 0);
        }
        mapper.apply(colors);
        for (std::size_t x = 0; x < colors.size(); ++x) {
            const float alpha = glm::clamp(picture.pixels[first + x].a, 0.0f, 1.0f);
            if (picture.backdrop.empty())
                store(first + x, colors[x], alpha);
            else
                store(first + x, mix(min(picture.backdrop[first + x], 1.0f), colors[x], alpha), 1.0f);
        }
    });
}

} // namespace

std::uint8_t srgbByteOf(float linear) {
    // Fine enough that neighbouring entries are a twentieth of a level apart at most.
    static constexpr int steps = 65535;
    static const auto table = [] {
        std::array<std::uint8_t, steps + 1> bytes{};
        for (int step = 0; step <= steps; ++step)
            bytes[step] = std::lround(255 * encodeSrgb(float(step) / steps));
        return bytes;
    }();
    return table[std::size_t(linear * (2 * steps) + 1) / 2];
}

std::vector<glm::vec4> toDisplay(const Picture& picture, const Look& look) {
    std::vector<glm::vec4> values(picture.pixels.size());
    forEachShownPixel(picture, look, [&](std::size_t at, glm::vec3 color, float alpha) {
        values[at] = {encodeSrgb(color.r), encodeSrgb(color.g), encodeSrgb(color.b), alpha};
    });
    return values;
}

std::vector<std::uint8_t> toDisplayBytes(const Picture& picture, const Look& look) {
    std::vector<std::uint8_t> bytes(4 * picture.pixels.size());
    forEachShownPixel(picture, look, [&](std::size_t at, glm::vec3 color, float alpha) {
        for (int channel = 0; channel < 3; ++channel)
            bytes[4 * at + channel] = srgbByteOf(color[channel]);
        bytes[4 * at + 3] = int(alpha * 510 + 1) / 2;
    });
    return bytes;
}

} // namespace raystage
