#include "render/compile/studio.h"

#include "render/compile/panorama.h"
#include "scenegraph/staging/framing.h"

#include <glm/trigonometric.hpp>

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

struct Rig {
    std::vector<SoftBox> boxes;
    float floor, ceiling; ///< the radiance of the room below and above
};

/// Each keeps a white model a little darker than a white backdrop, so that its form shows.
Rig rigOf(Studio studio) {
    switch (studio) {
    case Studio::Tent:
        return {{{-30, 55, {80, 70}, 0.7f}, {70, 15, {50, 70}, 0.25f}}, 0.4f, 0.6f};
    case Studio::Rim:
        return {{{-125, 22, {16, 75}, 11}, {125, 22, {16, 75}, 11}, {0, 65, {60, 40}, 1.3f}}, 0.02f, 0.07f};
    case Studio::Window:
        return {{{-70, 28, {40, 48}, 5.8f}, {80, 15, {70, 60}, 0.25f}}, 0.1f, 0.16f};
    default:
        break;
    }
    return {{{-45, 48, {48, 42}, 4.1f}, {65, 22, {36, 50}, 0.8f}, {165, 52, {60, 22}, 1.7f}}, 0.12f, 0.24f};
}

} // namespace

Texels paintStudio(Studio studio) {
    const Rig rig = rigOf(studio);
    return paintPanorama([&](glm::vec3 direction) {
        float radiance = glm::mix(rig.floor, rig.ceiling, glm::smoothstep(-0.2f, 0.9f, direction.z));
        for (const SoftBox& box : rig.boxes)
            radiance += box.radianceFrom(direction);
        return glm::vec3(radiance);
    });
}

} // namespace raystage
