#include "render/compile/lamps.h"

#include "render/compile/conversions.h"
#include "scenegraph/model/transform.h"
#include "scenegraph/schema/color_temperature.h"

#include <glm/trigonometric.hpp>

namespace raystage {
namespace {

using kernel::pi;

glm::dvec3 colorOf(const Entity& light) {
    using namespace keys::light;
    return light.get(color) *
           (light.get(useTemperature) ? max(rgbOfXyz(blackBodyXyz(light.get(temperature))), 0.0) : glm::dvec3(1));
}

} // namespace

kernel::Lamp<float> compileLamp(const PlacedNode& light) {
    using namespace keys::light;
    const Entity& node = *light.node;
    const auto [axes, position] = toPlacement(rigidPart(light.toWorld));
    const kernel::Float3 tint = toKernel(colorOf(node));
    kernel::Lamp<float> lamp{.position = position, .axes = axes, .cosSpot = kernel::noCutoff, .spotSharpness = 1};

    if (node.kind == Kind::SunLight) {
        lamp.shape = kernel::sunLamp;
        lamp.strength = tint * node.get(sunStrength);
        lamp.radius = std::sin(glm::radians(node.get(sunAngle)) / 2);
    } else if (node.kind == Kind::AreaLight) {
        const glm::dvec2 scale(length(light.toWorld[0]), length(light.toWorld[1]));
        const glm::vec2 edges = max(node.get(size) * scale, 1e-6);
        lamp.shape = node.get(shape) == AreaShape::Disc ? kernel::discLamp : kernel::rectangleLamp;
        lamp.axes = {axes.x * (edges.x / 2), axes.y * (edges.y / 2), axes.z};
        lamp.strength = tint * (node.get(power) / (pi * areaOfFlat(lamp)));
    } else {
        lamp.shape = kernel::sphereLamp;
        lamp.strength = tint * (node.get(power) / (4 * pi));
        lamp.radius = node.get(radius);
    }
    if (node.kind == Kind::SpotLight) {
        lamp.cosSpot = std::cos(glm::radians(node.get(spotAngle)) / 2);
        lamp.spotSharpness = 1 / std::max((1 - lamp.cosSpot) * node.get(spotBlend), 1e-9);
    }
    return lamp;
}

double powerOf(const kernel::Lamp<float>& lamp) {
    const double strength = average(lamp.strength);
    if (lamp.shape == kernel::sunLamp)
        return strength;
    if (lamp.shape != kernel::sphereLamp)
        return strength * pi * areaOfFlat(lamp);
    // A narrow spot gives off little, but is bright where it falls, so it counts as a wide one.
    return strength * (lamp.cosSpot == kernel::noCutoff ? 4 : 2) * pi;
}

} // namespace raystage
