#include "render/image/mipmap.h"

#include "render/image/display.h"
#include "scenegraph/schema/srgb.h"

#include <tbb/parallel_for.h>

#include <array>

namespace raystage {
namespace {

const float* linearOfBytes() {
    static const auto levels = [] {
        std::array<float, 256> values{};
        for (int byte = 0; byte < 256; ++byte)
            values[byte] = decodeSrgb(byte / 255.0);
        return values;
    }();
    return levels.data();
}

/// The mean of a block of texels: two wide and high, or three where an odd size ends.
template <class T>
void average(const T* block, int columns, int rows, std::size_t stride, const float* srgbLevels, T* result) {
    float sums[4] = {};
    for (int y = 0; y < rows; ++y) {
        for (int x = 0; x < columns; ++x) {
            const T* texel = block + 4 * (y * stride + x);
            for (int channel = 0; channel < 4; ++channel)
                sums[channel] += srgbLevels && channel < 3 ? srgbLevels[std::size_t(texel[channel])] : texel[channel];
        }
    }
    constexpr float rounding = std::is_integral_v<T> ? 0.5f : 0;
    for (int channel = 0; channel < 4; ++channel) {
        const float mean = sums[channel] / (columns * rows);
        result[channel] = srgbLevels && channel < 3 ? srgbByteOf(std::min(mean, 1.0f)) : T(mean + rounding);
    }
}

template <class T>
Texels halved(const Texels& texels, const std::vector<T>& values, bool isSrgb) {
    const float* srgbLevels = isSrgb && sizeof(T) == 1 ? linearOfBytes() : nullptr;
    const std::size_t width = std::max(texels.width / 2, 1), height = std::max(texels.height / 2, 1);
    std::vector<T> half(4 * width * height);
    tbb::parallel_for(std::size_t(0), height, [&](std::size_t y) {
        const std::size_t top = y * texels.height / height, bottom = (y + 1) * texels.height / height;
        for (std::size_t x = 0, left = 0; x < width; ++x) {
            const std::size_t right = texels.width % 2 == 0 ? left + 2 : (x + 1) * texels.width / width;
            average(&values[4 * (top * texels.width + left)], right - left, bottom - top, texels.width, srgbLevels,
                    &half[4 * (y * width + x)]);
            left = right;
        }
    });
    return {int(width), int(height), std::move(half)};
}

} // namespace

Texels halved(const Texels& texels, bool isSrgb) {
    return std::visit([&](const auto& values) { return halved(texels, values, isSrgb); }, texels.values);
}

void addMipLevels(Texels& texels, bool isSrgb) {
    for (Texels* level = &texels; level->width > 1 || level->height > 1; level = level->smaller.get())
        level->smaller = std::make_unique<Texels>(halved(*level, isSrgb));
}

} // namespace raystage
