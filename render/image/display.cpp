#include "render/image/display.h"

#include "render/image/srgb_bytes.h"
#include "render/image/unit_curve.h"

#include <glm/common.hpp>
#include <tbb/parallel_for.h>

#include <algorithm>

namespace raystage {
namespace {

/// Rounds a share of the type's range.
template <class Value>
Value levelOf(float share) {
    return int(share * (2 * std::numeric_limits<Value>::max()) + 1) / 2;
}

template <class Value>
auto srgbEncoder() {
    if constexpr (sizeof(Value) == 1) {
        return [tables = &SrgbBytes::tables()](float linear) { return tables->byteOf(linear); };
    } else {
        static const UnitCurve curve(encodeSrgb);
        return [](float linear) { return levelOf<Value>(curve(linear)); };
    }
}

} // namespace

template <class Value>
[[gnu::flatten]] void DisplayRows::fill(std::size_t row, Value* values) const {
    const std::size_t width = picture_.width;
    const glm::vec4* pixels = picture_.pixels.data() + row * width;
    const glm::vec3* backdrop = picture_.backdrop.empty() ? nullptr : picture_.backdrop.data() + row * width;
    std::vector<glm::vec3> colors(width);
    for (std::size_t x = 0; x < width; ++x)
        colors[x] = glm::vec3(pixels[x]) * (pixels[x].a > 0 ? 1 / pixels[x].a : 0);
    mapper_.apply(colors);

    const auto encode = srgbEncoder<Value>();
    const bool isOpaque = backdrop || isOverWhite_;
    for (std::size_t x = 0; x < width; ++x) {
        const float alpha = std::min(std::max(0.0f, pixels[x].a), 1.0f);
        glm::vec3 color = colors[x];
        if (isOpaque && alpha < 1)
            color = mix(backdrop ? min(max(glm::vec3(0), backdrop[x]), 1.0f) : glm::vec3(1), color, alpha);
        for (int channel = 0; channel < 3; ++channel)
            *values++ = encode(color[channel]);
        *values++ = levelOf<Value>(isOpaque ? 1 : alpha);
    }
}

template void DisplayRows::fill(std::size_t, std::uint8_t*) const;
template void DisplayRows::fill(std::size_t, std::uint16_t*) const;

std::uint8_t srgbByteOf(float linear) {
    return SrgbBytes::tables().byteOf(linear);
}

std::vector<std::uint8_t> toDisplayBytes(const Picture& picture, const Look& look) {
    std::vector<std::uint8_t> bytes(4 * picture.pixels.size());
    const DisplayRows rows(picture, look);
    tbb::parallel_for(0, picture.height, [&](std::size_t row) { rows.fill(row, &bytes[4 * row * picture.width]); });
    return bytes;
}

} // namespace raystage
