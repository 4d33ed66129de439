#pragma once

#include "scenegraph/schema/view_properties.h"
#include "scenegraph/staging/framing.h"

namespace raystage {

/// An upright eye that looks at a pivot. Every move is in proportion to its distance, so it suits any scale.
struct Orbit {
    using Look = ViewLook;

    glm::dvec3 pivot{0, 0, 0.5};
    double azimuth = studioAzimuth, elevation = studioElevation; ///< degrees
    double distance = 6;
    double slope = 0.3; ///< half of the picture's height at distance 1
    Look look = Look::Perspective;

    /// One that sees what the view sees, with its pivot at this depth.
    static Orbit matching(const View& view, double depth);

    bool isOrthographic() const { return look != Look::Perspective; }
    /// The eye's axes, at the pivot.
    glm::dmat4 atPivot() const;
    /// The eye's axes, at its distance from the pivot.
    glm::dmat4 atEye() const;
    View view(double aspect) const;
    /// Metres from the pivot to the top of the picture.
    double halfHeight() const { return distance * slope; }

    void turn(glm::dvec2 degrees);
    /// By a share of the picture's height, right and up.
    void pan(glm::dvec2 share);
    void zoom(double factor);
    /// `bounds` are measured along the view's axes.
    void frame(const Bounds& bounds, double aspect);
    /// Puts the eye on this side of the pivot.
    void lookFrom(glm::dvec3 side);

    bool operator==(const Orbit&) const = default;
};

} // namespace raystage
