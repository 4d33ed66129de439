#include "gui/viewport/orbit.h"

#include <glm/ext/matrix_transform.hpp>
#include <glm/mat3x3.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace raystage {

using glm::dvec2;
using glm::dvec3;

Orbit Orbit::matching(const View& view, double depth) {
    const dvec3 right(view.toWorld[0]), back(view.toWorld[2]);
    Orbit orbit;
    orbit.pivot = dvec3(view.toWorld[3]) - back * depth;
    orbit.lookFrom(back);
    if (std::abs(orbit.elevation) > 89.9)
        orbit.azimuth = glm::degrees(std::atan2(right.y, right.x));
    if (view.isOrthographic)
        orbit.look = Look::Orthographic;
    else
        orbit.slope = view.halfSize.y;
    orbit.distance = view.isOrthographic ? view.halfSize.y / orbit.slope : depth;
    return orbit;
}

glm::dmat4 Orbit::atPivot() const {
    glm::dmat4 toWorld = orbitOrientation(azimuth, elevation);
    toWorld[3] = {pivot, 1};
    return toWorld;
}

glm::dmat4 Orbit::atEye() const {
    return translate(atPivot(), {0, 0, distance});
}

View Orbit::view(double aspect) const {
    if (!isOrthographic())
        return {atEye(), {slope * aspect, slope}};
    // Rays start at the eye, so it stands well back, or zooming in would cut the scene open.
    constexpr double standOff = 100;
    return {translate(atPivot(), {0, 0, standOff * distance}), dvec2(aspect, 1) * halfHeight(), true};
}

void Orbit::lookFrom(dvec3 side) {
    elevation = glm::degrees(std::atan2(side.z, length(dvec2(side))));
    azimuth = dvec2(side) == dvec2(0) ? 0 : glm::degrees(std::atan2(side.x, -side.y));
}

void Orbit::turn(dvec2 degrees) {
    azimuth = std::remainder(azimuth + degrees.x, 360);
    elevation = std::clamp(elevation + degrees.y, -90.0, 90.0);
    if (look == Look::AlongAxis)
        look = Look::Perspective;
}

void Orbit::pan(dvec2 share) {
    pivot += glm::dmat3(orbitOrientation(azimuth, elevation)) * dvec3(share * 2.0 * halfHeight(), 0);
}

void Orbit::zoom(double factor) {
    distance = std::clamp(distance * factor, 1e-9, 1e11);
}

void Orbit::frame(const Bounds& bounds, double aspect) {
    if (bounds.empty())
        return;
    constexpr double fill = 0.95;
    pivot = glm::dmat3(orbitOrientation(azimuth, elevation)) * bounds.centre();
    const dvec3 half = (bounds.max - bounds.min) / 2.0;
    if (bounds.diagonal() > 0)
        distance = std::max(half.x / aspect, half.y) / (slope * fill) + (isOrthographic() ? 0 : half.z);
}

} // namespace raystage
