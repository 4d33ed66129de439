#include "plugins/assimp/devices.h"

#include <glm/common.hpp>

namespace raystage::importer {
namespace {

Json light(const std::string& type, glm::dvec3 color, const std::string& amountKey, double amount) {
    const double excess = std::max({color.r, color.g, color.b, 1.0});
    return {{"type", type}, {"color", toJson(max(color / excess, 0.0))}, {amountKey, std::max(amount * excess, 0.0)}};
}

} // namespace

Json perspectiveCamera(double focalLength, double sensorSize, const std::string& fit) {
    return {{"type", "camera"},
            {"focal_length", std::clamp(focalLength, 0.01, 100000.0)},
            {"sensor_size", std::clamp(sensorSize, 0.01, 1000.0)},
            {"sensor_fit", fit}};
}

Json cameraWithAngle(double angle, const std::string& fit) {
    const double fullFrame = fit == "vertical" ? 24 : 36;
    return perspectiveCamera(fullFrame / 2 / std::tan(angle / 2), fullFrame, fit);
}

Json orthographicCamera(double size, const std::string& fit) {
    return {{"type", "camera"},
            {"projection", "orthographic"},
            {"orthographic_size", std::max(size, 1e-6)},
            {"sensor_fit", fit}};
}

Json pointLight(glm::dvec3 color, double watts) {
    Json properties = light("point_light", color, "power", watts);
    properties["radius"] = 0; // the formats know only true points
    return properties;
}

Json spotLight(glm::dvec3 color, double watts, double innerAngle, double outerAngle) {
    Json properties = pointLight(color, watts);
    const double angle = std::clamp(outerAngle, 0.1, 180.0);
    properties.update(
        {{"type", "spot_light"}, {"angle", angle}, {"blend", std::clamp(1 - innerAngle / angle, 0.0, 1.0)}});
    return properties;
}

Json areaLight(glm::dvec3 color, double watts) {
    return light("area_light", color, "power", watts);
}

Json sunLight(glm::dvec3 color, double wattsPerSquareMetre) {
    return light("sun_light", color, "strength", wattsPerSquareMetre);
}

} // namespace raystage::importer
