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

    bool isSrgb; ///< only bytes can be
    TexelType type;
    Edge edgeX, edgeY;
    int channel; ///< that is read as a number
    int levelCount;
    MipLevel levels[mostLevels]; ///< each half the size of the one before
};

/// A colour, or with `IsColor` false a number.
template <bool IsColor, class F>
using Texel = std::conditional_t<IsColor, Vec3<F>, F>;

/// The sRGB curve as a polynomial, fitted to the 256 values of a byte. It is within 0.04% of each, and exact at the
/// ends.
template <class F>
KERNEL F decodeSrgbByte(F x) {
    return select(
        x < 0.04045f, x * (1 / 12.92f),
        x + (1.0f - x) *
                (0.00087054f +
                 x * (-0.96453575f + x * (-0.46797986f + x * (0.31311089f + x * (-0.25068462f + x * (0.0968348f)))))));
}

template <class F>
struct FourWords {
    UInt<F> corners[4];
};

template <bool IsColor>
struct FourTexels {
    template <class F>
    struct Record {
        Texel<IsColor, F> corners[4];
    };
};

/// The two texels around a coordinate, and the weight of the second.
template <class F>
struct TexelSpan {
    UInt<F> first, second;
    F weight;

    KERNEL TexelSpan(F x, F size, Edge edge) {
        const bool repeats = edge == Edge::Repeat;
        if (repeats)
            x = x - floor(x);
        else if (edge == Edge::Mirror)
            x = abs(x - 2.0f * floor(0.5f * x + 0.5f));
        const F position = clamp(x, 0, 1) * size + 0.5f;
        const UInt<F> zero = 0u, last = toUInt(size) - 1u;
        second = toUInt(position);
        weight = position - toFloat(second);
        first = select(second > 0u, second - 1u, repeats ? last : zero);
        second = select(second > last, repeats ? zero : last, second);
    }
};

/// `shrink` is one half to the power of `level`.
template <bool IsColor, class F>
KERNEL Texel<IsColor, F> bilinear(const Image& image, Vec2<F> at, Mask<F> active, UInt<F> level = 0u, F shrink = 1.0f) {
    const auto sizeOf = [&](int full) { return max(floor(shrink * float(full)), 1.0f); };
    const F width = sizeOf(image.levels[0].width);
    const TexelSpan<F> x(at.x, width, image.edgeX), y(at.y, sizeOf(image.levels[0].height), image.edgeY);
    const UInt<F> upper = y.first * toUInt(width), lower = y.second * toUInt(width);
    const UInt<F> indices[] = {upper + x.first, upper + x.second, lower + x.first, lower + x.second};

    const auto texelsOf = [&](int lane) { return image.levels[laneOf(level, lane)].texels; };
    const auto channelsOf = [&](auto channel) {
        if constexpr (IsColor)
            return Vec3<decltype(channel(0))>{channel(0), channel(1), channel(2)};
        else
            return channel(image.channel);
    };
    const auto blend = [&](auto corner) {
        return mix(mix(corner(0), corner(1), x.weight), mix(corner(2), corner(3), x.weight), y.weight);
    };

    if (image.type == TexelType::Byte) { // each texel is fetched whole, and taken apart in all lanes at once
        const FourWords<F> four = fetchLanes<FourWords, F>(active, [&](int lane) {
            const auto read = [&](int corner) {
                return itemOf<uint32_t>(*static_cast<const char*>(texelsOf(lane)), laneOf(indices[corner], lane));
            };
            return FourWords<float>{{read(0), read(1), read(2), read(3)}};
        });
        return blend([&](int corner) {
            return channelsOf([&](int channel) {
                const F value = toFloat((four.corners[corner] >> (8 * channel)) & 255u) * (1.0f / 255);
                return image.isSrgb ? decodeSrgbByte(value) : value;
            });
        });
    }
    const auto fetch = [&](auto stored, float scale) {
        const auto four = fetchLanes<FourTexels<IsColor>::template Record, F>(active, [&](int lane) {
            const auto read = [&](int corner) {
                const auto* texel = static_cast<const decltype(stored)*>(texelsOf(lane)) +
                                    std::size_t(4) * laneOf(indices[corner], lane);
                return channelsOf([&](int channel) { return float(texel[channel]); });
            };
            return typename FourTexels<IsColor>::template Record<float>{{read(0), read(1), read(2), read(3)}};
        });
        return blend([&](int corner) { return four.corners[corner]; }) * scale;
    };
    return image.type == TexelType::Word ? fetch(std::uint16_t(), 1.0f / 65535) : fetch(0.0f, 1);
}

/// The patch of a surface that one sample stands for: its centre, and its longer and shorter diameters.
template <class F>
struct Footprint {
    Vec2<F> centre, major, minor;
};

/// The average over a footprint: a few probes along it, in the first level whose texels are as wide as it is.
template <bool IsColor, class F>
KERNEL Texel<IsColor, F> filtered(const Image& image, const Footprint<F>& patch, int mostProbes, Mask<F> active) {
    const auto inTexels = [&](Vec2<F> v) {
        return sqrt(square(v.x * float(image.levels[0].width)) + square(v.y * float(image.levels[0].height)));
    };
    const F length = inTexels(patch.major), breadth = max(inTexels(patch.minor), 1.0f);
    const F probes = clamp(floor(length / breadth + 0.5f), 1, mostProbes), width = max(length / probes, breadth);
    UInt<F> level = 0u;
    F shrink = 1.0f;
    for (int next = 1; next < image.levelCount && any(active && width * shrink > 1.0f); ++next) {
        level = select(width * shrink > 1.0f, UInt<F>(uint32_t(next)), level);
        shrink = select(width * shrink > 1.0f, 0.5f * shrink, shrink);
    }
    Texel<IsColor, F> sum{};
    for (int probe = 0; any(active); ++probe, active = active && probes > float(probe))
        sum = sum + bilinear<IsColor>(image, patch.centre + patch.major * ((probe + 0.5f) / probes - 0.5f), active,
                                      level, shrink);
    return sum / probes;
}

} // namespace raystage::kernel
