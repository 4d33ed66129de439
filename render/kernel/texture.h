#pragma once

#include "render/kernel/vector.h"

namespace raystage::kernel {

enum class TexelType : uint32_t { Byte, Word, Float };
enum class Edge : uint32_t { Repeat, Clamp, Mirror };

/// An image as one input reads it.
struct Texture {
    const void* texels;      ///< RGBA with straight alpha, top row first
    const float* byteLevels; ///< what each of a byte's 256 values means
    int width, height;
    TexelType type;
    Edge edgeX, edgeY;
    int channel;             ///< that a one-number input reads
    Float2 perU, perV, zero; ///< takes UVs to the unit square whose origin is the image's top left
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

/// Calls `use` with a function that gives the bilinear value of a channel at these UVs.
template <class Use>
KERNEL auto filterTexture(const Texture& texture, Float2 uv, Use use) {
    const Float2 at = texture.zero + texture.perU * uv.x + texture.perV * uv.y;
    const TexelSpan x(at.x, texture.width, texture.edgeX), y(at.y, texture.height, texture.edgeY);
    const auto filter = [&](const auto* texels, auto decode) {
        const auto* upper = texels + std::size_t(4) * texture.width * y.first;
        const auto* lower = texels + std::size_t(4) * texture.width * y.second;
        return use([&](int channel) {
            const int left = 4 * x.first + channel, right = 4 * x.second + channel;
            return mix(mix(decode(upper[left]), decode(upper[right]), x.weight),
                       mix(decode(lower[left]), decode(lower[right]), x.weight), y.weight);
        });
    };
    if (texture.type == TexelType::Byte)
        return filter(static_cast<const std::uint8_t*>(texture.texels), [&](int b) { return texture.byteLevels[b]; });
    if (texture.type == TexelType::Word)
        return filter(static_cast<const std::uint16_t*>(texture.texels), [](int w) { return w * (1.0f / 65535); });
    return filter(static_cast<const float*>(texture.texels), [](float value) { return value; });
}

KERNEL Float3 colorAt(const Texture& texture, Float2 uv) {
    return filterTexture(texture, uv, [](auto channel) { return Float3{channel(0), channel(1), channel(2)}; });
}

KERNEL float numberAt(const Texture& texture, Float2 uv) {
    return filterTexture(texture, uv, [&](auto channel) { return channel(texture.channel); });
}

} // namespace raystage::kernel
