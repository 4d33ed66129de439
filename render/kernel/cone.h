#pragma once

#include "render/kernel/vector.h"

namespace raystage::kernel {

/// The directions within some angle of an axis, such as those in which a ball is seen.
template <class F>
struct Cone {
    Vec3<F> axis;
    F oneMinusCos;

    static KERNEL Cone withSquaredSine(Vec3<F> axis, F sin2) { return {axis, sin2 / (1.0f + sqrt(1.0f - sin2))}; }

    KERNEL F solidAngle() const { return 2 * pi * oneMinusCos; }

    /// A uniform direction, whose own 1 - cos is `u.x` times the rim's.
    KERNEL Vec3<F> sample(Vec2<F> u) const {
        const F drop = u.x * oneMinusCos;
        return basisAround(axis).toWorld(sphericalDirection(sqrt(drop * (2.0f - drop)), 1.0f - drop, u.y));
    }

    /// By the chord, which unlike the cosine tells small angles apart.
    KERNEL Mask<F> holds(Vec3<F> direction) const {
        return dot(direction - axis, direction - axis) <= 2.0f * oneMinusCos;
    }
};

} // namespace raystage::kernel
