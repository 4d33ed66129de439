#pragma once

#include "tests/cuda/strict_device.h"
#include "tests/support/images.h"
#include "tests/support/rendering.h"
#include "tests/support/scratch.h"

namespace raystage {

/// Every kind of shape, light and shading, which the camera sees at a slant.
inline Scene showroom() {
    const Scene scene = sceneFrom(R"(
        "render": {"width": 54, "height": 36, "samples": 8, "rays_per_pixel": 4, "noise_threshold": 0, "denoise": false},
        "world": {"environment": "studio", "backdrop": "environment", "ground": true, "ground_height": -0.5},
        "materials": [{"name": "Paint", "base_color": [0.8, 0.1, 0.1]}, {"name": "Glass", "transmission": 1},
                      {"name": "Metal", "metallic": 1, "roughness": 0.2}, {"name": "Sheet", "coat": 1},
                      {"name": "Glow", "emission": [3, 2, 1]}],
        "nodes": [{"type": "box", "name": "Box", "rotation": [0, 0, 30], "materials": ["Paint"]},
                  {"type": "sphere", "name": "Ball", "position": [1.2, -0.6, 0.1], "materials": ["Glass"]},
                  {"type": "torus", "name": "Ring", "position": [-1.4, -0.4, 0], "materials": ["Metal"]},
                  {"type": "torus", "position": [-1.4, 1, 0.4], "rotation": [70, 0, 0], "materials": ["Paint"]},
                  {"type": "cone", "name": "Cone", "position": [1.4, 1, 0.1], "scale": [0.5, 0.5, 0.5], "materials": ["Glow"]},
                  {"type": "spot_light", "name": "Spot", "position": [0, 0, 3]},
                  {"type": "point_light", "name": "Bulb", "position": [-2, -2, 2], "power": 40},
                  {"type": "area_light", "name": "Panel", "position": [2, -1, 2.5], "power": 20},
                  {"type": "sun_light", "name": "Sun", "rotation": [30, 20, 0], "strength": 0.5},
                  {"type": "camera", "name": "Eye", "position": [0, -5.5, 3.2], "rotation": [62, 0, 0]}])");
    MeshData sheet{.positions = {{-1, -2, -0.4}, {0.5, -2, -0.4}, {0.5, -1, 0}, {-1, -1, 0}}};
    sheet.normals.assign(4, normalize(glm::vec3(0, -0.4, 1)));
    sheet.uvs = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    sheet.secondUvs = {{2, 2}, {0, 2}, {0, 0}, {2, 0}};
    sheet.colors = {{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}, {1, 1, 1, 1}};
    sheet.triangles = {{0, 1, 2}, {0, 2, 3}};
    sheet.slotEnds = {1, 2};
    Entity node(Kind::Mesh, scene.nextId());
    node.set(keys::name, "Mesh").set(keys::shape::mesh, Mesh(sheet));
    node.set(keys::shape::materials, {named(scene, "Sheet").id, named(scene, "Paint").id});
    return applyEdits(scene, {Add{node}}).scene;
}

/// Glass and metal under a small light, with enough samples for a survey.
inline Scene causticStage() {
    return sceneFrom(R"(
        "render": {"width": 40, "height": 30, "samples": 176, "depth": 5, "clamp": 0, "noise_threshold": 0, "denoise": false},
        "materials": [{"name": "Glass", "transmission": 1, "roughness": 0}, {"name": "Glow", "emission": [300, 300, 300]},
                      {"name": "Metal", "metallic": 1, "roughness": 0.1}],
        "nodes": [{"type": "plane", "name": "Floor", "size": [8, 8]},
                  {"type": "box", "position": [0, 2, 1], "scale": [8, 0.1, 1.9]},
                  {"type": "sphere", "position": [0.5, 0, 0.7], "materials": ["Glass"]},
                  {"type": "torus", "position": [-0.8, 0, 0.5], "rotation": [30, 0, 0], "materials": ["Metal"]},
                  {"type": "sphere", "position": [2, -1, 3], "radius": 0.15, "materials": ["Glow"]},
                  {"type": "point_light", "position": [-2, 1.8, 1], "power": 10},
                  {"type": "camera", "position": [0, -4, 3], "rotation": [57, 0, 0]}])");
}

/// An image of each depth.
class Swatches {
public:
    Swatches() {
        Picture picture{37, 20};
        for (int at = 0; at < 37 * 20; ++at)
            picture.pixels.emplace_back(at % 37 / 37.0, at % 11 / 11.0, 1 - at / 1480.0, at % 37 / 9 % 2);
        writeImage(scratch_ / "byte.png", picture);
        writeImage(scratch_ / "word.png", picture, 3, "uint16");
        writeImage(scratch_ / "float.exr", picture, 3, "float");
    }

    /// Assignments, in which an @ goes before the name of one of the images.
    std::vector<std::string> changes(QString text) const { return wordsOf(text.replace('@', (scratch_ / "").c_str())); }

private:
    Scratch scratch_;
};

/// The sum of the differences between the values, as a share of the sum of the expected ones.
inline double driftBetween(std::span<const float> values, std::span<const float> expected) {
    double drift = values.size() == expected.size() ? 0 : INFINITY, total = 1e-9;
    for (std::size_t at = 0; at < std::min(values.size(), expected.size()); ++at) {
        drift += values[at] == expected[at] ? 0 : std::abs(values[at] - expected[at]);
        total += std::isinf(expected[at]) ? 0 : std::abs(expected[at]);
    }
    return drift / total;
}

inline double driftBetween(const std::vector<glm::vec4>& pixels, const std::vector<glm::vec4>& expected) {
    return driftBetween({&pixels.front().x, 4 * pixels.size()}, {&expected.front().x, 4 * expected.size()});
}

/// Both draw the same random numbers, so pixels differ only where rounding sends a ray another way.
inline constexpr double mostDrift = 0.002;

inline RenderResult renderOn(const cuda::Driver& driver, const Scene& scene) {
    return renderScene(scene, {}, {}, {}, &driver);
}

} // namespace raystage
