#include "render/image/mipmap.h"

#include "render/image/srgb_bytes.h"

#include <tbb/parallel_for.h>

#include <algorithm>

namespace raystage {
namespace {

/// The mean of a block of texels: two wide and high, or three where an odd size ends.
template <bool isSrgb, class T>
[[gnu::always_inline]] inline void average(const T* block, int columns, int rows, std::size_t stride,
                                           const SrgbBytes& tables, T* result) {
    using Sum = std::conditional_t<std::is_integral_v<T>, unsigned, float>;
    const unsigned count = columns * rows;
    std::array<T, 4> mean{};
#pragma GCC unroll 4
    for (int channel = 0; channel < 4; ++channel) {
        const bool isCurved = isSrgb && channel < 3;
        Sum sum = std::is_integral_v<T> ? count / 2 : 0; // which rounds the mean
        float light = 0;
        for (int y = 0; y < rows; ++y) {
            for (int x = 0; x < columns; ++x) {
                const T value = block[4 * (y * stride + x) + channel];
                sum += value;
                light += isCurved ? tables.linearOf(value) : 0;
            }
        }
        mean[channel] = isCurved ? tables.byteOf(std::min(light / count, 1.0f)) : T(sum / count);
    }
    std::ranges::copy(mean, result);
}

template <bool isSrgb, class T>
Texels halved(const Texels& texels, const std::vector<T>& values) {
    const std::size_t width = std::max(texels.width / 2, 1), height = std::max(texels.height / 2, 1);
    std::vector<T> half(4 * width * height);
    tbb::parallel_for(std::size_t(0), height, [&](std::size_t y) {
        const SrgbBytes& tables = SrgbBytes::tables();
        const std::size_t stride = texels.width, top = y * texels.height / height;
        const int rows = int((y + 1) * texels.height / height - top);
        const T* from = &values[4 * top * stride];
        T* to = &half[4 * y * width];
        const std::size_t squares = rows == 2 ? width - stride % 2 : 0; // with a size that the compiler knows
        for (std::size_t x = 0; x < squares; ++x)
            average<isSrgb>(from + 8 * x, 2, 2, stride, tables, to + 4 * x);
        for (std::size_t x = squares, last = width - 1; x <= last; ++x)
            average<isSrgb>(from + 8 * x, x == last ? int(stride - 2 * x) : 2, rows, stride, tables, to + 4 * x);
    });
    return {int(width), int(height), std::move(half)};
}

} // namespace

Texels halved(const Texels& texels, bool isSrgb) {
    if (const auto* bytes = std::get_if<std::vector<std::uint8_t>>(&texels.values); bytes && isSrgb)
        return halved<true>(texels, *bytes);
    return std::visit([&](const auto& values) { return halved<false>(texels, values); }, texels.values);
}

void addMipLevels(Texels& texels, bool isSrgb) {
    for (Texels* level = &texels; level->width > 1 || level->height > 1; level = level->smaller.get())
        level->smaller = std::make_unique<Texels>(halved(*level, isSrgb));
}

} // namespace raystage
