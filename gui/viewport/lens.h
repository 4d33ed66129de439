#pragma once

#include "scenegraph/staging/framing.h"

#include <optional>

namespace raystage {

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
