#pragma once

#include "render/kernel/vector.h"

#include <type_traits>

namespace raystage::kernel {

enum class TexelType : uint32_t { Byte, Word, Float };
enum class Edge : uint32_t { Repeat, Clamp, Mirror };

struct MipLevel {
    const void* texels; ///< RGBA with straight alpha, top row first
    int width, height;
};

/// An image as one reader sees it. It covers the unit square, whose origin is its top left corner.
struct Image {
    static constexpr int mostLevels = 18;

    const float* byteLevels; ///< what each of a byte's 256 values means
    TexelType type;
    Edge edgeX, edgeY;
    int channel; ///< that is read as a number
    int levelCount;
    MipLevel levels[mostLevels]; ///< each half the size of the one before
};

/// The two texels around a coordinate, and the weight of the second.
struct TexelSpan {
    int first, second;
    float weight;

    KERNEL TexelSpan(float x, int size, Edge edge) {
        const bool repeats = edge == Edge::Repeat;
        if (repeats)
            x -= floor(x);
        else if (edge == Edge::Mirror)
            x = abs(x - 2 * floor(x / 2 + 0.5f));
        const float position = clamp(x, 0, 1) * size + 0.5f;
        second = int(position);
        weight = position - second;
        first = second > 0 ? second - 1 : (repeats ? size - 1 : 0);
        second = second < size ? second : (repeats ? 0 : size - 1);
    }
};

/// `T` is Float3 for the colour, or float for the image's channel.
template <class T>
KERNEL T bilinear(const Image& image, int level, Float2 at) {
    const MipLevel& mip = image.levels[level];
    const TexelSpan x(at.x, mip.width, image.edgeX), y(at.y, mip.height, image.edgeY);
    const auto filter = [&](const auto* texels, auto decode) {
        const auto read = [&](int column, int row) -> T {
            const auto* texel = texels + 4 * (std::size_t(mip.width) * row + column);
            if constexpr (std::is_same_v<T, float>)
                return decode(texel[image.channel]);
            else
                return {decode(texel[0]), decode(texel[1]), decode(texel[2])};
        };
        return mix(mix(read(x.first, y.first), read(x.second, y.first), x.weight),
                   mix(read(x.first, y.second), read(x.second, y.second), x.weight), y.weight);
    };
    if (image.type == TexelType::Byte)
        return filter(static_cast<const std::uint8_t*>(mip.texels), [&](int byte) { return image.byteLevels[byte]; });
    if (image.type == TexelType::Word)
        return filter(static_cast<const std::uint16_t*>(mip.texels), [](int word) { return word * (1.0f / 65535); });
    return filter(static_cast<const float*>(mip.texels), [](float value) { return value; });
}

/// The patch of a surface that one sample stands for: its centre, and its longer and shorter diameters.
template <class F>
struct Footprint {
    Vec2<F> centre, major, minor;
};

/// The average over a footprint: a few probes along it, in the first level whose texels are as wide as it is.
template <class T>
KERNEL T filtered(const Image& image, const Footprint<float>& patch, int mostProbes) {
    const auto texels2 = [&](Float2 v) {
        return square(v.x * image.levels[0].width) + square(v.y * image.levels[0].height);
    };
    const float major2 = texels2(patch.major);
    float width2 = max(texels2(patch.minor), 1.0f);
    int probes = 1, level = 0;
    while (probes < mostProbes && major2 > 2 * width2 * square(probes))
        ++probes;
    for (width2 = max(major2 / square(probes), width2); width2 > 1 && level + 1 < image.levelCount; width2 *= 0.25f)
        ++level;
    T sum{};
    for (int probe = 0; probe < probes; ++probe)
        sum = sum + bilinear<T>(image, level, patch.centre + patch.major * ((probe + 0.5f) / probes - 0.5f));
    return sum * (1.0f / probes);
}

} // namespace raystage::kernel
