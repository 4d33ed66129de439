#pragma once

#include "render/kernel/vector.h"

namespace raystage::kernel {

template <class F>
struct Ray {
    Vec3<F> origin, direction;
};

enum class FilterShape : uint32_t { Box, Tent, Gaussian };

/// An offset from a pixel's centre with the filter's density, so that every sample has the same weight.
template <class F>
KERNEL Vec2<F> sampleFilter(FilterShape shape, Vec2<F> u) {
    if (shape == FilterShape::Box)
        return {u.x - 0.5f, u.y - 0.5f};
    if (shape == FilterShape::Tent) {
        const auto tent = [](F x) { return signOf(x - 0.5f) * (1.0f - sqrt(2.0f * min(x, 1.0f - x))); };
        return {tent(u.x), tent(u.y)};
    }
    // Box and Muller's transform, cut off at three deviations.
    constexpr float deviation = 0.4f, shareWithin = 0.98889f;
    const Vec3<F> offset =
        sphericalDirection(deviation * safeSqrt(-2.0f * log(1.0f - shareWithin * u.x)), F(0.0f), u.y);
    return {offset.x, offset.y};
}

struct Camera {
    Float3 position;
    Basis<float> axes; ///< it looks down -Z
    Float2 halfSize;   ///< of the picture: at distance 1, or in metres if orthographic
    bool isOrthographic;
    int width, height;
    FilterShape filter;

    /// `pixel` is measured from the picture's top left corner.
    template <class F>
    KERNEL Ray<F> rayThrough(Vec2<F> pixel) const {
        const Vec3<F> across = spread<F>(axes.x * halfSize.x) * (pixel.x * (2.0f / width) - 1.0f) +
                               spread<F>(axes.y * halfSize.y) * (1.0f - pixel.y * (2.0f / height));
        if (isOrthographic)
            return {spread<F>(position) + across, spread<F>(-axes.z)};
        return {spread<F>(position), normalize(across - spread<F>(axes.z))};
    }
};

} // namespace raystage::kernel
