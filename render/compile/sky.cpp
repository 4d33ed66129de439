#include "render/compile/sky.h"

#include "render/compile/conversions.h"
#include "render/compile/panorama.h"
#include "scenegraph/schema/color_temperature.h"
#include "scenegraph/staging/framing.h"

#include <glm/exponential.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/trigonometric.hpp>

namespace raystage {
namespace {

using glm::dvec3;
using glm::dvec4;
using kernel::pi;

constexpr double perKilolux = 1.0 / 36;

/// Luminance Y and chromaticity x, y over the sky, in the paper's notation.
class PreethamSky {
public:
    PreethamSky(dvec3 sun, double t)
        : sun_(sun), a_(dvec3(0.1787, -0.0193, -0.0167) * t + dvec3(-1.4630, -0.2592, -0.2608)),
          b_(dvec3(-0.3554, -0.0665, -0.0950) * t + dvec3(0.4275, 0.0008, 0.0092)),
          c_(dvec3(-0.0227, -0.0004, -0.0079) * t + dvec3(5.3251, 0.2125, 0.2102)),
          d_(dvec3(0.1206, -0.0641, -0.0441) * t + dvec3(-2.5771, -0.8989, -1.6537)),
          e_(dvec3(-0.0670, -0.0033, -0.0109) * t + dvec3(0.3703, 0.0452, 0.0529)) {
        const double thetaS = std::acos(sun.z), chi = (4.0 / 9 - t / 120) * (pi - 2 * thetaS);
        const dvec4 powers(std::pow(thetaS, 3), thetaS * thetaS, thetaS, 1);
        const dvec3 zenith(
            (4.0453 * t - 4.9710) * std::tan(chi) - 0.2155 * t + 2.4192,
            dot(powers, t * t * dvec4(0.00166, -0.00375, 0.00209, 0) + t * dvec4(-0.02903, 0.06377, -0.03202, 0.00394) +
                            dvec4(0.11693, -0.21196, 0.06052, 0.25886)),
            dot(powers, t * t * dvec4(0.00275, -0.00610, 0.00317, 0) + t * dvec4(-0.04214, 0.08970, -0.04153, 0.00516) +
                            dvec4(0.15346, -0.26756, 0.06670, 0.26688)));
        scale_ = zenith / perez({0, 0, 1});
    }

    dvec3 radianceFrom(dvec3 direction) const {
        const dvec3 value = scale_ * perez(direction);
        const double luminance = value[0], x = value[1], y = value[2];
        return max(rgbOfXyz(dvec3(x, y, 1 - x - y) * (perKilolux * luminance / y)), 0.0);
    }

private:
    dvec3 perez(dvec3 direction) const {
        const double cosGamma = glm::clamp(dot(direction, sun_), -1.0, 1.0);
        return (1.0 + a_ * exp(b_ / std::max(direction.z, 0.01))) *
               (1.0 + c_ * exp(d_ * std::acos(cosGamma)) + e_ * cosGamma * cosGamma);
    }

    dvec3 sun_, a_, b_, c_, d_, e_, scale_{};
};

/// What Rayleigh and aerosol scattering leave of the sun's light, at one wavelength for each of red, green and blue.
dvec3 sunIrradiance(double elevation, double turbidity) {
    constexpr double aboveTheAir = 128; // kilolux
    const dvec3 micrometres(0.61, 0.55, 0.465);
    const double airMass = 1 / (std::sin(glm::radians(elevation)) + 0.15 * std::pow(3.885 + elevation, -1.253));
    const dvec3 depth =
        0.008735 * pow(micrometres, dvec3(-4.08)) + (0.04608 * turbidity - 0.04586) * pow(micrometres, dvec3(-1.3));
    return aboveTheAir * perKilolux * exp(-depth * airMass);
}

} // namespace

Texels paintSky(const Entity& world) {
    const double elevation = world.get(keys::world::sunElevation), turbidity = world.get(keys::world::turbidity);
    const dvec3 sun = orbitOrientation(0, elevation)[2];
    const PreethamSky sky(sun, turbidity);
    // Below the horizon, haze gives way to grey earth under this sun and sky.
    const dvec3 earth = 0.25 * (sunIrradiance(elevation, turbidity) * sun.z / double(pi) +
                                sky.radianceFrom(normalize(dvec3(1, 0, 0.5))));
    return paintPanorama([&](dvec3 direction) {
        return mix(sky.radianceFrom(direction), earth, glm::smoothstep(0.0, 0.08, -direction.z));
    });
}

glm::dmat4 environmentToWorld(const Entity& world) {
    const dvec3 angles = radians(dvec3(world.get(keys::world::tilt), world.get(keys::world::rotation)));
    return mat4_cast(glm::dquat(angles));
}

kernel::Lamp<float> sunOf(const Entity& world) {
    using namespace keys::world;
    constexpr float sineOfRadius = 0.00465f;
    return {.shape = kernel::sunLamp,
            .axes = toPlacement(environmentToWorld(world) * orbitOrientation(0, world.get(sunElevation))).linear,
            .strength = toKernel(world.get(strength) * sunIrradiance(world.get(sunElevation), world.get(turbidity))),
            .radius = sineOfRadius,
            .cosSpot = kernel::noCutoff,
            .spotSharpness = 1};
}

} // namespace raystage
