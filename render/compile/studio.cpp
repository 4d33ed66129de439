#include "render/compile/studio.h"

#include "scenegraph/staging/framing.h"

#include <glm/trigonometric.hpp>

#include <numbers>

namespace raystage {
namespace {

struct SoftBox {
    /// Angles are in degrees. The azimuth counts from the camera, towards its right.
    SoftBox(double azimuth, double elevation, glm::vec2 degrees, float brightness)
        : fromWorld(transpose(glm::mat3(orbitOrientation(studioAzimuth + azimuth, elevation)))),
          halfSize(tan(radians(degrees) / 2.0f)), radiance(brightness) {}

    float radianceFrom(glm::vec3 direction) const {
        const glm::vec3 local = fromWorld * direction;
        if (local.z <= 0)
            return 0;
        const glm::vec2 fade = 1.0f - smoothstep(0.8f, 1.0f, abs(glm::vec2(local) / local.z) / halfSize);
        return radiance * fade.x * fade.y;
    }

    glm::mat3 fromWorld;
    glm::vec2 halfSize;
    float radiance;
};

Texels paintStudio() {
    // Together they bring a white surface that faces the key light close to white, and no further.
    const SoftBox boxes[] = {
        {-45, 48, {48, 42}, 3.9f}, // key
        {65, 22, {36, 50}, 1.0f},  // fill
        {165, 52, {60, 22}, 2.0f}, // rim
    };
    constexpr int width = 512, height = 256;
    constexpr float pi = std::numbers::pi_v<float>;
    std::vector<float> values;
    for (int row = 0; row < height; ++row) {
        const float theta = pi * (row + 0.5f) / height;
        const float room = 0.14f + 0.16f * glm::smoothstep(-0.2f, 0.9f, std::cos(theta));
        for (int column = 0; column < width; ++column) {
            const float phi = 2 * pi * (0.5f - (column + 0.5f) / width);
            const glm::vec3 direction(std::sin(theta) * std::cos(phi), std::sin(theta) * std::sin(phi),
                                      std::cos(theta));
            float radiance = room;
            for (const SoftBox& box : boxes)
                radiance += box.radianceFrom(direction);
            values.insert(values.end(), {radiance, radiance, radiance, 1});
        }
    }
    return {width, height, std::move(values)};
}

} // namespace

std::shared_ptr<const Texels> studioTexels() {
    static const auto texels = std::make_shared<const Texels>(paintStudio());
    return texels;
}

} // namespace raystage
