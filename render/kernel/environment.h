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
    float strength;
    float turn;                  ///< about Z, as a fraction of a full one
    float probability;           ///< that a light sample goes to it
    Distribution rows;           ///< of a grid over the image
    const Distribution* columns; ///< for each row
    int gridWidth, gridHeight;

    /// At strength 1.
    KERNEL Float3 radianceAt(Float2 uv) const { return bilinear<Float3>(*image, 0, uv); }

    template <class F>
    KERNEL Incoming<F> from(Vec3<F> direction, Mask<F> active) const {
        const F sinTheta = sqrt(square(direction.x) + square(direction.y));
        const F u = 0.5f + turn - atan2(direction.y, direction.x) * (0.5f / pi);
        const Vec2<F> uv{clamp(u - floor(u), 0, almostOne), clamp(atan2(sinTheta, direction.z) * invPi, 0, almostOne)};
        const UInt<F> column = toUInt(uv.x * float(gridWidth)), row = toUInt(uv.y * float(gridHeight));
        return scaled(sinTheta, fetchLanes<Incoming, F>(active, [&](int lane) {
                          const uint32_t y = laneOf(row, lane);
                          return Incoming<float>{radianceAt(laneOf(uv, lane)),
                                                 rows.probabilityOf(y) *
                                                     columns[y].probabilityOf(laneOf(column, lane))};
                      }));
    }

    template <class F>
    KERNEL Incoming<F> sample(UInt<F> rowBits, UInt<F> columnBits, Mask<F> active, Vec3<F>& direction) const {
        // Three short loops, so that the cache misses of different lanes overlap.
        const auto row = fetchLanes<Choice, F>(active, [&](int lane) { return rows.pick(laneOf(rowBits, lane)); });
        const auto column = fetchLanes<Choice, F>(
            active, [&](int lane) { return columns[laneOf(row.index, lane)].pick(laneOf(columnBits, lane)); });
        const Vec2<F> uv{(toFloat(column.index) + column.remainder) * (1.0f / gridWidth),
                         (toFloat(row.index) + row.remainder) * (1.0f / gridHeight)};
        const auto radiance = fetchLanes<Vec3, F>(active, [&](int lane) { return radianceAt(laneOf(uv, lane)); });

        F sinTheta, cosTheta;
        sincos(pi * uv.y, sinTheta, cosTheta);
        direction = sphericalDirection(sinTheta, cosTheta, 0.5f + turn - uv.x);
        return scaled(sinTheta, Incoming<F>{radiance, row.probability * column.probability});
    }

private:
    /// From a texel and the chance of its cell, to the world's radiance and a density over directions.
    template <class F>
    KERNEL Incoming<F> scaled(F sinTheta, const Incoming<F>& cell) const {
        const float perArea = probability * gridWidth * gridHeight / (2 * pi * pi);
        return {cell.radiance * strength, cell.pdf * perArea / max(sinTheta, 1e-6f)};
    }
};

} // namespace raystage::kernel
