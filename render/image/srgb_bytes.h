#pragma once

#include "scenegraph/schema/srgb.h"

#include <array>
#include <cstdint>

namespace raystage {

/// Tables between sRGB bytes and linear values from 0 to 1.
class SrgbBytes {
public:
    static const SrgbBytes& tables() {
        static const SrgbBytes made;
        return made;
    }

    std::uint8_t byteOf(float linear) const { return bytes_[unsigned(linear * (2 * steps) + 1) / 2]; }
    float linearOf(std::uint8_t byte) const { return linears_[byte]; }

private:
    SrgbBytes() {
        for (int step = 0; step <= steps; ++step)
            bytes_[step] = std::lround(255 * encodeSrgb(float(step) / steps));
        for (int byte = 0; byte < 256; ++byte)
            linears_[byte] = decodeSrgb(byte / 255.0);
    }

    /// Fine enough that neighbouring entries are a twentieth of a level apart at most.
    static constexpr int steps = 65535;
    std::array<std::uint8_t, steps + 1> bytes_{};
    std::array<float, 256> linears_{};
};

} // namespace raystage
