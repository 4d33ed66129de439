#pragma once

#include "render/kernel/distribution.h"
#include "render/kernel/image.h"

namespace raystage::kernel {

/// Light that arrives from one direction.
template <class F>
struct Incoming {
    Vec3<F> radiance;
    F pdf; ///< that light sampling picks this direction, per steradian
};

/// Moves the lower 16 bits to the even places of a word.
template <class U>
KERNEL U spreadBits(U x) {
    const auto step = [&](int shift, uint32_t mask) { x = (x | (x << shift)) & mask; };
    step(8, 0x00ff00ffu), step(4, 0x0f0f0f0fu), step(2, 0x33333333u), step(1, 0x55555555u);
    return x;
}

template <class U>
KERNEL U evenBitsOf(U x) {
    x = x & 0x55555555u;
    const auto step = [&](int shift, uint32_t mask) { x = (x | (x >> shift)) & mask; };
    step(1, 0x33333333u), step(2, 0x0f0f0f0fu), step(4, 0x00ff00ffu), step(8, 0x0000ffffu);
    return x;
}

/// A cell's number along Morton's curve, on which any run of cells is a compact patch.
template <class U>
KERNEL U mortonIndex(U x, U y) {
    return spreadBits(x) | (spreadBits(y) << 1);
}

/// An equirectangular image around the scene, with its centre towards +X and its top towards +Z. Its densities are
/// those of samples that all go to it.
struct Environment {
    const Image* image; ///< null if there is none
    const Image* cells; ///< the image itself, or a copy of a size that suits the table
    float averageBrightness;
    float strength;
    Basis<float> axes;   ///< of the image, in the world
    Distribution choice; ///< of the cells, by `mortonIndex`

    template <class F>
    KERNEL Vec2<F> uvOf(Vec3<F> inWorld) const {
        const Vec3<F> direction = spreadAxes<F>(axes).toLocal(inWorld);
        const F sinTheta = sqrt(square(direction.x) + square(direction.y));
        return {0.5f - atan2(direction.y, direction.x) * (0.5f * invPi), atan2(sinTheta, direction.z) * invPi};
    }

    template <class F>
    KERNEL Vec3<F> directionAt(Vec2<F> uv) const {
        F sinTheta, cosTheta;
        sincos(pi * uv.y, sinTheta, cosTheta);
        return spreadAxes<F>(axes).toWorld(sphericalDirection(sinTheta, cosTheta, 0.5f - uv.x));
    }

    template <class F>
    KERNEL Incoming<F> at(Vec2<F> uv, Mask<F> active) const {
        const Vec3<F> radiance = bilinear<true>(*image, uv, active);
        const F brightness = average(cells == image ? radiance : bilinear<true>(*cells, uv, active));
        return {radiance * strength, brightness * (1 / (4 * pi * averageBrightness))};
    }

    template <class F>
    KERNEL Incoming<F> from(Vec3<F> inWorld, Mask<F> active) const {
        return at(uvOf(inWorld), active);
    }

    /// Takes the cell at a place, and spreads over it and its neighbours as the image's own filter does. The density
    /// is then in proportion to the brightness, also across the edge of a small sun.
    template <class F>
    KERNEL Vec2<F> sample(UInt<F> place, F v, Mask<F> active) const {
        const Choice<F> cell = choice.at<F>(place, active);
        const auto spreadOut = [](UInt<F> bits, F u, int count) {
            return (toFloat(evenBitsOf(bits)) + 0.5f + sampleTent(u)) * (1.0f / count);
        };
        return {spreadOut(cell.index, cell.remainder, cells->levels[0].width),
                1.0f - abs(1.0f - abs(spreadOut(cell.index >> 1, v, cells->levels[0].height)))};
    }

    /// Zones tell squares of this many cells on a side apart, and nothing finer.
    KERNEL uint32_t blockSide() const {
        constexpr int blocksDown = 32, fewestAcross = 8;
        uint32_t side = 1;
        while (2 * blocksDown * int(side) <= cells->levels[0].height &&
               2 * fewestAcross * int(side) <= cells->levels[0].width)
            side *= 2;
        return side;
    }

    /// The first place of the block that holds a point. There are few enough of those to stay in the cache.
    template <class F>
    KERNEL UInt<F> placeAt(Vec2<F> uv, Mask<F> active) const {
        const auto cellOf = [](F x, int count) { return toUInt(clamp(x, 0, almostOne) * float(count)); };
        const UInt<F> index =
            mortonIndex(cellOf(uv.x - floor(uv.x), cells->levels[0].width), cellOf(uv.y, cells->levels[0].height)) &
            -square(blockSide());
        return fetchWords<F>(active, [&](int lane) { return choice.starts[laneOf(index, lane)]; });
    }
};

} // namespace raystage::kernel
