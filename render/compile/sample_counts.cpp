#include "render/compile/sample_counts.h"

#include <algorithm>
#include <cmath>

namespace raystage {

int gridSideOf(const Scene& scene) {
    return int(std::ceil(std::sqrt(scene.render().get(keys::render::raysPerPixel))));
}

int targetSamples(const Scene& scene, Mode mode) {
    constexpr int enoughForEdges = 16;
    const int asked = scene.render().get(keys::render::samples);
    if (mode == Mode::Whitted)
        return gridSideOf(scene) * gridSideOf(scene);
    return mode == Mode::Solid ? std::min(asked, enoughForEdges) : asked;
}

} // namespace raystage
