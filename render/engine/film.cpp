#include "render/engine/film.h"

#include <glm/common.hpp>

#include <algorithm>

namespace raystage {

using namespace kernel;

void Film::restart(const SceneData& scene, bool keepsPasses) {
    width_ = scene.camera.width, height_ = scene.camera.height;
    showsEnvironment_ = scene.showsEnvironment;
    hasSoftShadows_ = scene.tracer == Tracer::Path;
    groundMirrors_ = scene.ground.reflection > 0;
    samples_.assign(std::size_t(width_) * height_, 0);
    layers_ = 0;
    const auto placeIf = [&](bool isKept, int otherwise) { return isKept ? int(layers_++) : otherwise; };
    places_[Seen] = placeIf(true, absent);
    places_[Direct] = placeIf(true, absent);
    places_[Indirect] = placeIf(keepsPasses, places_[Direct]);
    for (const Layer layer : {Albedo, Normal})
        places_[layer] = placeIf(scene.wantsGuides, absent);
    for (const Layer layer : {BehindGround, OnGround})
        places_[layer] = placeIf(scene.ground.exists, absent);
    if (const std::size_t needed = layers_ * samples_.size(); needed > capacity_) {
        sums_.reset(), capacity_ = 0; // so that two are never held at once
        sums_ = std::make_unique_for_overwrite<glm::vec4[]>(needed);
        capacity_ = needed;
    }
}

void Film::add(const Tile& tile, std::span<const glm::vec4> sums, int samples) {
    for (std::size_t y = 0; y < tile.height; ++y) {
        for (std::size_t x = 0; x < tile.width; ++x) {
            const std::size_t pixel = (tile.y + y) * width_ + tile.x + x, slot = y * tile.width + x;
            if (samples_[pixel] == 0)
                std::fill_n(&sums_[pixel * layers_], layers_, glm::vec4(0));
            samples_[pixel] += samples;
            for (std::size_t layer = 0; layer < LayerCount; ++layer)
                if (places_[layer] != absent)
                    sums_[pixel * layers_ + places_[layer]] += sums[slot * targetsPerPixel + layer];
        }
    }
}

glm::vec4 Film::mean(std::size_t pixel, Layer layer) const {
    return places_[layer] == absent || samples_[pixel] == 0
               ? glm::vec4(0)
               : sums_[pixel * layers_ + places_[layer]] / float(samples_[pixel]);
}

glm::vec3 Film::scattered(std::size_t pixel) const {
    return places_[Indirect] == places_[Direct] ? mean(pixel, Direct) : mean(pixel, Direct) + mean(pixel, Indirect);
}

/// The ground is a black veil over the backdrop, as dense as the share of its light that objects take away. What it
/// mirrors covers the backdrop too. Light that they add is kept up to a point, so that noise averages out fairly.
float Film::throughGround(std::size_t pixel) const {
    const glm::vec4 light = mean(pixel, OnGround);
    const float lit = (light.r + light.g + light.b) / 3, unshadowed = light.a;
    return std::max(mean(pixel, BehindGround).a - mean(pixel, Indirect).a, 0.0f) *
           (std::abs(lit - unshadowed) <= 1e-4f * unshadowed || unshadowed == 0 ? 1 : std::min(lit / unshadowed, 1.6f));
}

glm::vec4 Film::compose(std::size_t pixel, glm::vec3 scatteredLight, float through) const {
    glm::vec4 color = mean(pixel, Seen) + glm::vec4(scatteredLight, 0);
    if (const glm::vec4 behind = mean(pixel, BehindGround); behind.a > 0) {
        // A soft shadow never quite ends. Its faintest part is faded out, so that a white backdrop is exactly white.
        const float faintest = hasSoftShadows_ ? 0.03f : 0;
        const float clear = std::min(through / behind.a / (1 - faintest), 1.0f);
        color += behind * glm::vec4(clear, clear, clear, showsEnvironment_ ? 1 : 1 - clear);
    }
    color.a = color.a > 0.99999f ? 1 : std::max(color.a, 0.0f);
    return color;
}

Picture Film::develop(const std::stop_token& stop) const {
    return {width_, height_, overPixels(stop, [&](std::size_t pixel) { return colorOf(pixel); })};
}

std::vector<Pass> Film::passes() const {
    std::vector<Pass> all;
    const auto addPass = [&](const char* name, const char* channels, auto valueAt) {
        const std::vector<glm::vec3> values =
            overPixels({}, [&](std::size_t pixel) { return glm::vec3(valueAt(pixel)); });
        all.push_back({name, channels, {&values.front().x, &values.back().x + 3}});
    };
    addPass("albedo", "RGB", [&](std::size_t pixel) { return mean(pixel, Albedo); });
    addPass("normal", "XYZ", [&](std::size_t pixel) { return mean(pixel, Normal); });
    addPass("emission", "RGB", [&](std::size_t pixel) { return compose(pixel, glm::vec3(0), throughGround(pixel)); });
    addPass("direct", "RGB", [&](std::size_t pixel) { return mean(pixel, Direct); });
    addPass("indirect", "RGB", [&](std::size_t pixel) { return mean(pixel, Indirect); });
    return all;
}

} // namespace raystage
