#pragma once

#include <glm/vec3.hpp>

#include <vector>

namespace raystage {

/// A patch that gives light, or several taken as one.
struct Glow {
    glm::dvec3 position{0};
    glm::dvec3 strength{0}; ///< radiance times area or solid angle
    glm::dvec3 normal{0};   ///< shorter than 1 where it is the mean of several
    double area = 0;
    double size2 = 0; ///< the mean square distance of its light from its position
};

/// Keeps splitting the cluster whose light is most spread out, until there are `most`, or until each lies within
/// about `radius` of its centre.
std::vector<Glow> clusterGlows(std::vector<Glow> glows, std::size_t most, double radius = 0);

} // namespace raystage
