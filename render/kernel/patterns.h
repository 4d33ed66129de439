#pragma once

#include "render/kernel/image.h"
#include "render/kernel/sampler.h"

// Each pattern gives the share of its second colour, averaged over a footprint.
namespace raystage::kernel {

inline constexpr float cellsPerUnit = 8;

template <class F>
KERNEL Vec2<F> extentOf(const Footprint<F>& patch) {
    return Vec2<F>{max(abs(patch.major.x), abs(patch.minor.x)), max(abs(patch.major.y), abs(patch.minor.y))} *
           cellsPerUnit;
}

template <class F>
KERNEL F checker(const Footprint<F>& patch) {
    // A square wave's integral is a triangle wave, so its average over any width is a difference of two values.
    const auto wave = [](F x, F width) {
        const auto inPeriod = [](F t) { return t - 2.0f * floor(0.5f * t); };
        const auto integral = [&](F t) { return 1.0f - abs(inPeriod(t) - 1.0f); };
        return (integral(inPeriod(x) + 0.5f * width) - integral(inPeriod(x) - 0.5f * width)) / width;
    };
    const Vec2<F> at = patch.centre * cellsPerUnit, extent = extentOf(patch);
    return clamp(0.5f - 0.5f * wave(at.x, max(extent.x, 1e-3f)) * wave(at.y, max(extent.y, 1e-3f)), 0, 1);
}

/// Perlin's gradient noise with his quintic fade. It repeats after `period` cells, which is a power of two.
template <class F>
KERNEL F gradientNoise(Vec2<F> at, uint32_t period) {
    const Vec2<F> corner{floor(at.x), floor(at.y)}, within = at - corner;
    const auto ramp = [&](uint32_t dx, uint32_t dy) {
        const UInt<F> x = (toUInt(corner.x) + dx) & (period - 1), y = (toUInt(corner.y) + dy) & (period - 1);
        const UInt<F> bits = hash(hash(x + period) + y);
        return (2.0f * toUnit(bits) - 1.0f) * (within.x - float(dx)) +
               (2.0f * toUnit(bits << 16) - 1.0f) * (within.y - float(dy));
    };
    const auto fade = [](F t) { return t * t * t * (t * (6.0f * t - 15.0f) + 10.0f); };
    const F across = fade(within.x);
    return mix(mix(ramp(0, 0), ramp(1, 0), across), mix(ramp(0, 1), ramp(1, 1), across), fade(within.y));
}

/// Octaves that the footprint cannot resolve fade to their average. It repeats each unit, so UV seams do not show.
template <class F>
KERNEL F fractalNoise(const Footprint<F>& patch) {
    const Vec2<F> at{clamp(patch.centre.x - floor(patch.centre.x), 0, 1),
                     clamp(patch.centre.y - floor(patch.centre.y), 0, 1)};
    const Vec2<F> extent = extentOf(patch);
    F sum = 0.5f;
    for (uint32_t frequency = 1; frequency <= 16; frequency *= 2) {
        const auto cells = uint32_t(cellsPerUnit) * frequency;
        const F resolved = clamp(2.0f - 4.0f * frequency * max(extent.x, extent.y), 0, 1);
        sum = sum + resolved * (0.8f / frequency) * gradientNoise(at * float(cells), cells);
    }
    return clamp(sum, 0, 1);
}

} // namespace raystage::kernel
