#pragma once

#include "render/kernel/vector.h"

namespace raystage::kernel {

/// Where a line cuts a sphere around the origin, in lengths of its direction. It is found from the line's nearest
/// point, which keeps its precision far away: Haines et al., "Precision Improvements for Ray/Sphere Intersection".
template <class F>
struct Chord {
    F middle;
    Vec3<F> nearest;
    F half2;

    KERNEL explicit Chord(const Ray<F>& ray, float radius = 1) {
        const F overLength2 = 1.0f / dot(ray.direction, ray.direction);
        middle = -dot(ray.origin, ray.direction) * overLength2;
        nearest = ray.origin + ray.direction * middle;
        half2 = (square(radius) - dot(nearest, nearest)) * overLength2;
    }

    KERNEL Mask<F> exists() const { return half2 > 0.0f; }
    /// NaN if the line passes by.
    KERNEL F half() const { return sqrt(half2); }
};

} // namespace raystage::kernel
