#pragma once

#include "render/kernel/vector.h"

namespace raystage::kernel {

enum class FilterShape : uint32_t { Box, Tent, Gaussian };

/// An offset from a pixel's centre with the filter's density, so that every sample has the same weight.
template <class F>
KERNEL Vec2<F> sampleFilter(FilterShape shape, Vec2<F> u) {
    if (shape == FilterShape::Box)
        return {u.x - 0.5f, u.y - 0.5f};
    if (shape == FilterShape::Tent)
        return {sampleTent(u.x), sampleTent(u.y)};
    // Box and Muller's transform, cut off at three deviations.
    constexpr float deviation = 0.4f, shareWithin = 0.98889f;
    const Vec3<F> offset =
        sphericalDirection(deviation * safeSqrt(-2.0f * log(1.0f - shareWithin * u.x)), F(0.0f), u.y);
    return {offset.x, offset.y};
}

struct Camera {
    Float3 position;
    Basis<float> axes;      ///< it looks down -Z
    Float2 halfSize, shift; ///< of the picture: at distance 1, or in metres if orthographic
    bool isOrthographic;
    float apertureRadius, focusDistance;
    int width, height;                           ///< of the region that is rendered
    uint32_t left, top, wholeWidth, wholeHeight; ///< where that lies in the picture
    FilterShape filter;
    /// How far apart neighbouring samples are, in the units of `halfSize`. Textures are filtered over this much.
    float sampleSpacing;

    /// `pixel` is measured from the region's top left corner. The ray starts in the middle of the lens.
    template <class F>
    KERNEL Ray<F> rayThrough(Vec2<F> pixel) const {
        const Vec3<F> across =
            spread<F>(axes.x) * (halfSize.x * ((pixel.x + float(left)) * (2.0f / wholeWidth) - 1.0f) + shift.x) +
            spread<F>(axes.y) * (halfSize.y * (1.0f - (pixel.y + float(top)) * (2.0f / wholeHeight)) + shift.y);
        if (isOrthographic)
            return {spread<F>(position) + across, spread<F>(-axes.z)};
        return {spread<F>(position), normalize(across - spread<F>(axes.z))};
    }

    /// Moves a ray to another point of a thin lens. It still meets the same point of the plane of focus.
    template <class F>
    KERNEL Ray<F> defocus(const Ray<F>& ray, Vec2<F> u) const {
        const Vec3<F> onDisc = sphericalDirection(apertureRadius * sqrt(u.x), F(0.0f), u.y);
        const Vec3<F> offset = spread<F>(axes.x) * onDisc.x + spread<F>(axes.y) * onDisc.y;
        const F toFocus = focusDistance / dot(ray.direction, spread<F>(-axes.z));
        return {ray.origin + offset, normalize(ray.direction * toFocus - offset)};
    }
};

} // namespace raystage::kernel
