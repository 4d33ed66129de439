#include "render/image/display.h"

#include "scenegraph/schema/srgb.h"

#include <glm/common.hpp>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <array>

namespace raystage {
namespace {

glm::vec4 straightLinear(glm::vec4 pixel, float gain) {
    const float scale = pixel.a > 0 ? gain / pixel.a : 0;
    return clamp(pixel * glm::vec4(scale, scale, scale, 1), 0.0f, 1.0f);
}

/// Fine enough that neighbouring entries are a twentieth of an 8-bit level apart at most.
constexpr int tableSteps = 65535;

const std::array<std::uint8_t, tableSteps + 1>& srgbBytes() {
    static const auto table = [] {
        std::array<std::uint8_t, tableSteps + 1> bytes{};
        for (int step = 0; step <= tableSteps; ++step)
            bytes[step] = std::lround(255 * encodeSrgb(float(step) / tableSteps));
        return bytes;
    }();
    return table;
}

} // namespace

glm::vec4 toDisplay(glm::vec4 pixel, float gain) {
    const glm::vec4 linear = straightLinear(pixel, gain);
    return {encodeSrgb(linear.r), encodeSrgb(linear.g), encodeSrgb(linear.b), linear.a};
}

std::vector<std::uint8_t> toDisplayBytes(const Picture& picture, double exposure) {
    const auto gain = float(std::exp2(exposure));
    const auto& table = srgbBytes();
    std::vector<std::uint8_t> bytes(4 * picture.pixels.size());
    tbb::parallel_for(0, picture.height, [&](std::size_t row) {
        for (std::size_t at = row * picture.width; at < (row + 1) * picture.width; ++at) {
            const glm::ivec4 step(
                straightLinear(picture.pixels[at], gain) * glm::vec4(tableSteps, tableSteps, tableSteps, 255) + 0.5f);
            std::ranges::copy(std::array{table[step.r], table[step.g], table[step.b], std::uint8_t(step.a)},
                              &bytes[4 * at]);
        }
    });
    return bytes;
}

} // namespace raystage
