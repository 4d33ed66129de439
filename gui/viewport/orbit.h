#pragma once

#include "scenegraph/schema/view_properties.h"
#include "scenegraph/staging/framing.h"

#include <optional>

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

/// Maps between the world and a picture of a view, whose pixels count right and down from its corner.
class Lens {
public:
    Lens(const View& view, glm::dvec2 pictureSize);

    const View& view() const { return view_; }
    glm::dvec2 size() const { return size_; }
    double depthOf(glm::dvec3 point) const { return -toEye(point).z; }
    /// Metres that a pixel covers at this depth.
    double pixelSizeAt(double depth) const;

    /// None for a point that is not in front of the eye.
    std::optional<glm::dvec2> project(glm::dvec3 point) const;
    /// The part of a line that is in or near the picture.
    std::optional<std::pair<glm::dvec2, glm::dvec2>> project(glm::dvec3 from, glm::dvec3 to) const;
    glm::dvec3 pointAt(glm::dvec2 pixel, double depth) const;
    /// Where the line of sight through a pixel meets a plane; none if that is not in front of the eye.
    std::optional<glm::dvec3> pointOnPlane(glm::dvec2 pixel, glm::dvec3 inPlane, glm::dvec3 normal) const;
    /// The unit vector from a point back along its line of sight.
    glm::dvec3 towardsEye(glm::dvec3 point) const;

private:
    glm::dvec3 toEye(glm::dvec3 point) const;
    glm::dvec2 toPixel(glm::dvec3 seen) const;

    View view_;
    glm::dvec2 size_;
};

} // namespace raystage
