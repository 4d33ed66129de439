#include "gui/viewport/lens.h"

#include <glm/mat3x3.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace raystage {

using glm::dvec2;
using glm::dvec3;

Lens::Lens(const View& view, dvec2 pictureSize) : view_(view), size_(pictureSize) {}

dvec3 Lens::toEye(dvec3 point) const {
    return (point - dvec3(view_.toWorld[3])) * glm::dmat3(view_.toWorld);
}

dvec2 Lens::toPixel(dvec3 seen) const {
    const dvec2 onPicture =
        (dvec2(seen) / (view_.isOrthographic ? 1 : -seen.z) - view_.shift) / view_.halfSize * dvec2(1, -1);
    return (onPicture + 1.0) / 2.0 * size_;
}

double Lens::pixelSizeAt(double depth) const {
    return 2 * view_.halfSize.y / size_.y * (view_.isOrthographic ? 1 : depth);
}

std::optional<dvec2> Lens::project(dvec3 point) const {
    const dvec3 seen = toEye(point);
    return seen.z < 0 ? std::optional(toPixel(seen)) : std::nullopt;
}

std::optional<std::pair<dvec2, dvec2>> Lens::project(dvec3 from, dvec3 to) const {
    const dvec3 start = toEye(from), end = toEye(to);
    // How far a point is inside each face of the view's frustum. Each is linear along the line (Liang and Barsky).
    const auto margins = [&](dvec3 seen) {
        const dvec2 limit = (view_.halfSize * 1.05 + abs(view_.shift)) * (view_.isOrthographic ? 1 : -seen.z);
        return std::array{limit.x - seen.x, limit.x + seen.x, limit.y - seen.y, limit.y + seen.y,
                          -seen.z - 1e-9 * distance(start, end)};
    };
    const auto atStart = margins(start), atEnd = margins(end);
    double first = 0, last = 1;
    for (std::size_t face = 0; face < atStart.size(); ++face) {
        if (atStart[face] <= 0 && atEnd[face] <= 0)
            return std::nullopt;
        if (atStart[face] < 0)
            first = std::max(first, atStart[face] / (atStart[face] - atEnd[face]));
        if (atEnd[face] < 0)
            last = std::min(last, atStart[face] / (atStart[face] - atEnd[face]));
    }
    if (first >= last)
        return std::nullopt;
    return std::pair(toPixel(mix(start, end, first)), toPixel(mix(start, end, last)));
}

dvec3 Lens::pointAt(dvec2 pixel, double depth) const {
    const dvec2 across = ((pixel / size_ * 2.0 - 1.0) * view_.halfSize + view_.shift * dvec2(1, -1)) *
                         (view_.isOrthographic ? 1 : depth);
    return view_.toWorld * glm::dvec4(across.x, -across.y, -depth, 1);
}

std::optional<dvec3> Lens::pointOnPlane(dvec2 pixel, dvec3 inPlane, dvec3 normal) const {
    const dvec3 origin = pointAt(pixel, 0), direction = pointAt(pixel, 1) - origin;
    const double depth = dot(inPlane - origin, normal) / dot(direction, normal);
    return depth > 0 && std::isfinite(depth) ? std::optional(origin + direction * depth) : std::nullopt;
}

dvec3 Lens::towardsEye(dvec3 point) const {
    const dvec3 eye(view_.toWorld[3]);
    return view_.isOrthographic || point == eye ? dvec3(view_.toWorld[2]) : normalize(eye - point);
}

} // namespace raystage
