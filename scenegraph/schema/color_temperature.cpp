#include "scenegraph/schema/color_temperature.h"

#include <glm/mat3x3.hpp>

#include <cmath>

namespace raystage {
namespace {

/// Wyman, Sloan and Shirley, "Simple Analytic Approximations to the CIE XYZ Color Matching Functions".
glm::dvec3 colorMatching(double nanometres) {
    const auto lobe = [&](double peak, double below, double above) {
        const double t = (nanometres - peak) / (nanometres < peak ? below : above);
        return std::exp(-t * t / 2);
    };
    return {1.056 * lobe(599.8, 37.9, 31.0) + 0.362 * lobe(442.0, 16.0, 26.7) - 0.065 * lobe(501.1, 20.4, 26.2),
            0.821 * lobe(568.8, 46.9, 40.5) + 0.286 * lobe(530.9, 16.3, 31.1),
            1.217 * lobe(437.0, 11.8, 36.0) + 0.681 * lobe(459.0, 26.0, 13.8)};
}

} // namespace

glm::dvec3 rgbOfXyz(glm::dvec3 xyz) {
    return xyz * glm::dmat3(3.2404542, -1.5371385, -0.4985314, //
                            -0.9692660, 1.8760108, 0.0415560,  //
                            0.0556434, -0.2040259, 1.0572252);
}

glm::dvec3 blackBodyXyz(double kelvin) {
    constexpr double c2 = 1.4388e7; // Planck's second radiation constant, in nanometre kelvins
    glm::dvec3 sum(0);
    for (int nanometres = 380; nanometres <= 780; nanometres += 5)
        sum += colorMatching(nanometres) / (std::pow(nanometres, 5) * std::expm1(c2 / (nanometres * kelvin)));
    return sum / sum.y;
}

} // namespace raystage
