#pragma once

#include "scenegraph/model/objects.h"

namespace raystage {

/// What a camera sees of the world, for a picture of a given shape.
struct View {
    glm::dmat4 toWorld{1};  ///< rigid; the camera looks down its -Z
    glm::dvec2 halfSize{1}; ///< of the picture: at distance 1 in perspective, and in metres if orthographic
    bool isOrthographic = false;
    glm::dvec2 shift{0};                          ///< of the picture's centre from the axis, in the units of `halfSize`
    double apertureRadius = 0, focusDistance = 1; ///< in metres

    bool operator==(const View&) const = default;
};

/// The width of the scene's picture over its height.
double renderAspect(const Scene& scene);

/// `aspect` is the picture's width over its height.
View viewThrough(const Entity& camera, const glm::dmat4& toWorld, double aspect);

/// The orientation of an upright camera that has gone round by `azimuth` from the front (-Y) towards +X, and up by
/// `elevation`, while looking at a point. Angles are in degrees.
glm::dmat4 orbitOrientation(double azimuth, double elevation);

/// The three-quarter view that staging takes, and that the studio environment is lit for.
inline constexpr double studioAzimuth = 35, studioElevation = 20;

/// Where a perspective camera, turned as the view is, must stand so that the shapes are centred and reach over
/// `fill` of the picture's width or height. There must be at least one triangle.
glm::dvec3 framingPosition(std::span<const PlacedNode> shapes, const View& view, double fill);

} // namespace raystage
