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

/// An equirectangular image around the scene, with its centre towards +X and its top towards +Z.
struct Environment {
    const Image* image; ///< null if there is none
    const Image* cells; ///< the image itself, or a copy of a size that suits the tables
    float averageBrightness;
    float strength;
    Basis<float> axes;           ///< of the image, in the world
    float probability;           ///< that a light sample goes to it
    Distribution rows;           ///< of the cells
    const Distribution* columns; ///< for each row

    /// At strength 1.
    KERNEL Float3 radianceAt(Float2 uv) const { return bilinear<true>(*image, uv, true); }

    template <class F>
    KERNEL Incoming<F> from(Vec3<F> inWorld, Mask<F> active) const {
        const Vec3<F> direction = axesFor<F>().toLocal(inWorld);
        const F sinTheta = sqrt(square(direction.x) + square(direction.y));
        return at<F>({0.5f - atan2(direction.y, direction.x) * (0.5f * invPi), atan2(sinTheta, direction.z) * invPi},
                     active);
    }

    /// Picks a cell, and spreads over it and its neighbours as the image's own filter does. The density is then in
    /// proportion to the brightness, also across the edge of a small sun.
    template <class F>
    KERNEL Incoming<F> sample(UInt<F> rowBits, UInt<F> columnBits, Mask<F> active, Vec3<F>& direction) const {
        // Short loops, so that the cache misses of different lanes overlap.
        const auto row = fetchLanes<Choice, F>(active, [&](int lane) { return rows.pick(laneOf(rowBits, lane)); });
        const auto column = fetchLanes<Choice, F>(
            active, [&](int lane) { return columns[laneOf(row.index, lane)].pick(laneOf(columnBits, lane)); });
        const auto spreadOut = [](const Choice<F>& cell, int count) {
            return (toFloat(cell.index) + 0.5f + sampleTent(cell.remainder)) * (1.0f / count);
        };
        const Vec2<F> uv{spreadOut(column, cells->levels[0].width),
                         1.0f - abs(1.0f - abs(spreadOut(row, cells->levels[0].height)))};

        F sinTheta, cosTheta;
        sincos(pi * uv.y, sinTheta, cosTheta);
        direction = axesFor<F>().toWorld(sphericalDirection(sinTheta, cosTheta, 0.5f - uv.x));
        return at(uv, active);
    }

private:
    template <class F>
    KERNEL Basis<F> axesFor() const {
        return {spread<F>(axes.x), spread<F>(axes.y), spread<F>(axes.z)};
    }

    template <class F>
    KERNEL Incoming<F> at(Vec2<F> uv, Mask<F> active) const {
        const Vec3<F> radiance = bilinear<true>(*image, uv, active);
        const F brightness = average(cells == image ? radiance : bilinear<true>(*cells, uv, active));
        return {radiance * strength, brightness * (probability / (4 * pi * averageBrightness))};
    }
};

} // namespace raystage::kernel
