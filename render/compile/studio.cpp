#include "render/compile/studio.h"

#include "render/compile/panorama.h"
#include "scenegraph/staging/framing.h"

#include <glm/trigonometric.hpp>

namespace raystage {
namespace {

enum class Outline { Rectangle, Disc, Ring };

struct SoftBox {
    /// Angles are in degrees. The azimuth counts from the camera, towards its right.
    SoftBox(double azimuth, double elevation, glm::vec2 degrees, float brightness, Outline shape = Outline::Rectangle,
            glm::vec3 tint = glm::vec3(1))
        : fromWorld(transpose(glm::mat3(orbitOrientation(studioAzimuth + azimuth, elevation)))),
          halfSize(tan(radians(degrees) / 2.0f)), radiance(brightness * tint), outline(shape) {}

    glm::vec3 radianceFrom(glm::vec3 direction) const {
        const glm::vec3 local = fromWorld * direction;
        if (local.z <= 0)
            return glm::vec3(0);
        const glm::vec2 place = abs(glm::vec2(local) / local.z) / halfSize;
        const auto fade = [](float outwards) { return 1 - glm::smoothstep(0.8f, 1.0f, outwards); };
        if (outline == Outline::Rectangle)
            return radiance * fade(place.x) * fade(place.y);
        return radiance * fade(length(place)) * (outline == Outline::Ring ? 1 - fade(length(place) / 0.65f) : 1);
    }

    glm::mat3 fromWorld;
    glm::vec2 halfSize;
    glm::vec3 radiance;
    Outline outline;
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
    case Studio::Overhead:
        return {{{0, 80, {80, 80}, 2.7f, Outline::Disc}, {0, 5, {90, 30}, 0.3f}}, 0.03f, 0.04f};
    case Studio::Strips:
        return {{{-85, 18, {11, 95}, 6.5f},
                 {-35, 18, {7, 95}, 4},
                 {50, 18, {7, 95}, 3},
                 {105, 18, {11, 95}, 5},
                 {180, 72, {110, 10}, 4}},
                0.03f,
                0.06f};
    case Studio::WarmCool:
        return {{{-60, 35, {55, 55}, 4, Outline::Disc, {1, 0.58f, 0.26f}},
                 {90, 25, {50, 70}, 3, Outline::Rectangle, {0.2f, 0.48f, 1}}},
                0.05f,
                0.1f};
    case Studio::Ring:
        return {{{0, studioElevation + 8, {56, 56}, 6, Outline::Ring}}, 0.06f, 0.12f};
    case Studio::SoftBoxes:
        break;
    }
    return {{{-45, 48, {48, 42}, 4.1f}, {65, 22, {36, 50}, 0.8f}, {165, 52, {60, 22}, 1.7f}}, 0.12f, 0.24f};
}

} // namespace

Texels paintStudio(Studio studio) {
    const Rig rig = rigOf(studio);
    return paintPanorama([&](glm::vec3 direction) {
        glm::vec3 radiance(glm::mix(rig.floor, rig.ceiling, glm::smoothstep(-0.2f, 0.9f, direction.z)));
        for (const SoftBox& box : rig.boxes)
            radiance += box.radianceFrom(direction);
        return radiance;
    });
}

} // namespace raystage
