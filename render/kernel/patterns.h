#pragma once

#include "render/kernel/image.h"
#include "render/kernel/sampler.h"

// Each pattern gives the share of its second colour, averaged over a footprint.
namespace raystage::kernel {

inline constexpr float cellsPerUnit = 8;

KERNEL Float2 extentOf(const Footprint<float>& patch) {
    return Float2{max(abs(patch.major.x), abs(patch.minor.x)), max(abs(patch.major.y), abs(patch.minor.y))} *
           cellsPerUnit;
}

KERNEL float checker(const Footprint<float>& patch) {
    // A square wave's integral is a triangle wave, so its average over any width is a difference of two values.
    const auto wave = [](float x, float width) {
        const auto integral = [](float t) { return 1 - abs(t - 2 * floor(t / 2) - 1); };
        x -= 2 * floor(x / 2);
        return (integral(x + width / 2) - integral(x - width / 2)) / width;
    };
    const Float2 at = patch.centre * cellsPerUnit, extent = extentOf(patch);
    return clamp(0.5f - 0.5f * wave(at.x, max(extent.x, 1e-3f)) * wave(at.y, max(extent.y, 1e-3f)), 0, 1);
}

/// Perlin's gradient noise with his quintic fade. It repeats after `period` cells.
KERNEL float gradientNoise(Float2 at, uint32_t period) {
    const Float2 corner{floor(at.x), floor(at.y)}, within = at - corner;
    const auto ramp = [&](uint32_t dx, uint32_t dy) {
        const uint32_t x = (toUInt(corner.x) + dx) % period, y = (toUInt(corner.y) + dy) % period;
        const uint32_t bits = hash(hash(x + period) + y);
        return (2 * toUnit(bits) - 1) * (within.x - dx) + (2 * toUnit(bits << 16) - 1) * (within.y - dy);
    };
    const auto fade = [](float t) { return t * t * t * (t * (6 * t - 15) + 10); };
    const float across = fade(within.x);
    return mix(mix(ramp(0, 0), ramp(1, 0), across), mix(ramp(0, 1), ramp(1, 1), across), fade(within.y));
}

/// Octaves that the footprint cannot resolve fade to their average. It repeats each unit, so UV seams do not show.
KERNEL float fractalNoise(const Footprint<float>& patch) {
    const Float2 at{clamp(patch.centre.x - floor(patch.centre.x), 0, 1),
                    clamp(patch.centre.y - floor(patch.centre.y), 0, 1)};
    const Float2 extent = extentOf(patch);
    float sum = 0.5f;
    for (uint32_t frequency = 1; frequency <= 16; frequency *= 2) {
        const auto cells = uint32_t(cellsPerUnit) * frequency;
        sum += clamp(2 - 4 * frequency * max(extent.x, extent.y), 0, 1) * 0.8f / frequency *
               gradientNoise(at * cells, cells);
    }
    return clamp(sum, 0, 1);
}

} // namespace raystage::kernel
