#pragma once

#include "tests/support/images.h"
#include "tests/support/rendering.h"
#include "tests/support/scratch.h"

namespace raystage {

/// A matte square that exactly fills four pixels. Under its sun of pi, radiance equals the colour.
inline Scene card() {
    return sceneFrom(R"("render": {"width": 2, "height": 2, "filter": "box", "samples": 1024, "depth": 1},
        "world": {"backdrop": "transparent"},
        "materials": [{"name": "M", "base_color": [1, 1, 1], "ior": 1}, {"name": "Grey", "ior": 1}],
        "nodes": [{"type": "plane", "name": "Card", "materials": ["M"]},
                  {"type": "sphere", "name": "Ball", "radius": 1, "materials": ["M"], "visible": false},
                  {"type": "plane", "name": "Behind", "position": [0, 0, -1], "materials": ["Grey"], "visible": false},
                  {"type": "sun_light", "name": "Sun", "strength": 3.14159265, "angle": 0},
                  {"type": "camera", "name": "Eye", "position": [0, 0, 5], "projection": "orthographic",
                   "orthographic_size": 2}])");
}

/// With a node named "Mesh" in place of the square.
inline Scene cardShapedAs(const MeshData& mesh) {
    const Scene scene = with(card(), {"Card.visible=false"});
    Entity node(Kind::Mesh, scene.nextId());
    node.set(keys::name, "Mesh").set(keys::shape::mesh, Mesh(mesh)).set(keys::shape::materials, {named(scene, "M").id});
    return applyEdits(scene, {Add{node}}).scene;
}

/// Writes PNG files, and returns their paths.
class Images {
public:
    std::string of(const Picture& values) { return writeImage(scratch_ / (std::to_string(++count_) + ".png"), values); }
    std::string flat(glm::vec4 value) { return of({1, 1, {value}}); }

    /// White in its top left quarter, and clear black elsewhere.
    std::string corner() {
        Picture picture{256, 256};
        for (int at = 0; at < 256 * 256; ++at)
            picture.pixels.emplace_back(at % 256 < 128 && at / 256 < 128);
        return of(picture);
    }

private:
    Scratch scratch_;
    int count_ = 0;
};

} // namespace raystage
