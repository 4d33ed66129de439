#pragma once

#include "render/kernel/vector.h"

namespace raystage::kernel {

enum class FilterShape : uint32_t { Box, Tent, Gaussian };

/// The Gaussian is cut off at three deviations.
inline constexpr float gaussianDeviation = 0.4f, gaussianShareWithin = 0.98889f;

/// An offset from a pixel's centre with the filter's density, so that every sample has the same weight.
template <class F>
KERNEL Vec2<F> sampleFilter(FilterShape shape, Vec2<F> u) {
    if (shape == FilterShape::Box)
        return {u.x - 0.5f, u.y - 0.5f};
    if (shape == FilterShape::Tent)
        return {sampleTent(u.x), sampleTent(u.y)};
    // Box and Muller's transform.
    const Vec3<F> offset =
        sphericalDirection(gaussianDeviation * safeSqrt(-2.0f * log(1.0f - gaussianShareWithin * u.x)), F(0.0f), u.y);
    return {offset.x, offset.y};
}

/// The other way: moves a point of the picture into a pixel whose filter covers it. Returns the filter's value there
/// over the chance of that pixel.
template <class F>
KERNEL F pickPixel(FilterShape shape, Vec2<F>& point, Vec2<F> u) {
    if (shape == FilterShape::Tent) // which is a box blurred by a box
        point = point + sampleFilter(FilterShape::Box, u);
    if (shape != FilterShape::Gaussian)
        return 1.0f;
    F weight = 1 / (2 * pi * square(gaussianDeviation) * gaussianShareWithin), distance2 = 0.0f;
    const auto amongThree = [&](F x, F random) {
        const F centre = floor(x) + 0.5f;
        const auto bell = [&](float step) {
            return exp(square(centre + step - x) * (-0.5f / square(gaussianDeviation)));
        };
        const F before = bell(-1), notAfter = before + bell(0), sum = notAfter + bell(1);
        const F picked =
            centre + select(random * sum < before, F(-1.0f), select(random * sum < notAfter, F(0.0f), F(1.0f)));
        weight = weight * sum, distance2 = distance2 + square(picked - x);
        return picked;
    };
    point = {amongThree(point.x, u.x), amongThree(point.y, u.y)};
    return select(distance2 <= square(3 * gaussianDeviation), weight, F(0.0f));
}

/// How the camera sees a point.
template <class F>
struct Projection {
    Vec3<F> lens;
    UInt<F> pixel; ///< counted row by row in the region
    F weight;      ///< 0 outside the region
};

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

    /// Where a pixel of the region lies in the picture. Whole numbers keep a region's rays exactly the picture's.
    template <class F>
    KERNEL Vec2<F> centreOf(Vec2<UInt<F>> pixel) const {
        return {toFloat(pixel.x + left) + 0.5f, toFloat(pixel.y + top) + 0.5f};
    }

    /// `point` is in pixels from the picture's top left corner. The ray starts in the middle of the lens.
    template <class F>
    KERNEL Ray<F> rayThrough(Vec2<F> point) const {
        const Vec3<F> across = spread<F>(axes.x) * (halfSize.x * (point.x * (2.0f / wholeWidth) - 1.0f) + shift.x) +
                               spread<F>(axes.y) * (halfSize.y * (1.0f - point.y * (2.0f / wholeHeight)) + shift.y);
        if (isOrthographic)
            return {spread<F>(position) + across, spread<F>(-axes.z)};
        return {spread<F>(position), normalize(across - spread<F>(axes.z))};
    }

    /// Moves a ray to another point of a thin lens. It still meets the same point of the plane of focus.
    template <class F>
    KERNEL Ray<F> defocus(const Ray<F>& ray, Vec2<F> u) const {
        const Vec3<F> offset = spreadAxes<F>(axes).toWorld(onLens(u));
        const F toFocus = focusDistance / dot(ray.direction, spread<F>(-axes.z));
        return {ray.origin + offset, normalize(ray.direction * toFocus - offset)};
    }

    /// The other way: a pixel whose rays may reach a point, picked as the lens and the filter weigh them.
    template <class F>
    KERNEL Projection<F> project(Vec3<F> point, Vec2<F> uLens, Vec2<F> uFilter) const {
        const Vec3<F> local = spreadAxes<F>(axes).toLocal(point - spread<F>(position)), offset = onLens(uLens);
        const F depth = -local.z;
        const Vec3<F> bend = offset * (apertureRadius > 0 ? 1 / focusDistance : 0);
        Vec3<F> across = isOrthographic ? local - offset + bend * depth : (local - offset) / depth + bend;
        across.z = 0.0f;
        Vec2<F> at{((across.x - shift.x) / halfSize.x + 1.0f) * (0.5f * wholeWidth) - float(left),
                   (1.0f - (across.y - shift.y) / halfSize.y) * (0.5f * wholeHeight) - float(top)};
        const F weight = pickPixel(filter, at, uFilter);
        const Mask<F> isInside =
            depth > 0.0f && at.x >= 0.0f && at.x < float(width) && at.y >= 0.0f && at.y < float(height);
        return {spread<F>(position) + spreadAxes<F>(axes).toWorld(isOrthographic ? across + offset : offset),
                toUInt(clamp(at.y, 0, height)) * uint32_t(width) + toUInt(clamp(at.x, 0, width)),
                select(isInside, weight, F(0.0f))};
    }

    /// Of one pixel's rays, per square metre across them.
    template <class F>
    KERNEL F densityAt(Vec3<F> direction, F distance) const {
        const float pixelArea = 4 * (halfSize.x / wholeWidth) * (halfSize.y / wholeHeight);
        const F cosine = dot(direction, spread<F>(-axes.z));
        return 1.0f / (pixelArea * cosine * (isOrthographic ? F(1.0f) : square(cosine * distance)));
    }

private:
    template <class F>
    KERNEL Vec3<F> onLens(Vec2<F> u) const {
        return apertureRadius > 0 ? sphericalDirection(apertureRadius * sqrt(u.x), F(0.0f), u.y) : Vec3<F>::all(0.0f);
    }
};

} // namespace raystage::kernel
