#pragma once

#include <glm/vec3.hpp>

namespace raystage {

/// From CIE XYZ to linear Rec.709.
glm::dvec3 rgbOfXyz(glm::dvec3 xyz);

/// The CIE XYZ colour of a black body, with Y = 1.
glm::dvec3 blackBodyXyz(double kelvin);

} // namespace raystage
