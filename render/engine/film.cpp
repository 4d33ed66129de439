#include "render/engine/film.h"

#include <glm/common.hpp>

#include <algorithm>

namespace raystage {

using namespace kernel;

void Film::restart(const SceneData& scene, bool keepsPasses) {
    restart({scene.camera.width, scene.camera.height}, {.showsEnvironment = scene.showsEnvironment,
                                                        .hasSoftShadows = scene.tracer == Tracer::Path,
                                                        .hasGround = scene.ground.exists,
                                                        .groundMirrors = scene.ground.reflection > 0,
                                                        .hasGuides = scene.wantsGuides,
                                                        .keepsPasses = keepsPasses});
}

void Film::restart(glm::ivec2 size, FilmKind kind) {
    width_ = size.x, height_ = size.y, kind_ = kind;
    samples_.assign(std::size_t(width_) * height_, 0);
    layers_ = 0;
    const auto placeIf = [&](bool isKept, int otherwise) { return isKept ? int(layers_++) : otherwise; };
    places_[Seen] = placeIf(true, absent);
    places_[Direct] = placeIf(true, absent);
    places_[Indirect] = placeIf(kind.keepsPasses, places_[Direct]);
    for (const Layer layer : {Albedo, Normal})
        places_[layer] = placeIf(kind.hasGuides, absent);
    for (const Layer layer : {BehindGround, OnGround})
        places_[layer] = placeIf(kind.hasGround, absent);
    if (const std::size_t needed = layers_ * samples_.size(); needed > capacity_) {
        sums_.reset(), capacity_ = 0; // so that two are never held at once
        sums_ = std::make_unique_for_overwrite<glm::vec4[]>(needed);
        capacity_ = needed;
    }
}

std::span<glm::vec4> Film::sumsForMore(std::size_t pixel, int samples) {
    const std::span sums(&sums_[pixel * layers_], layers_);
    if (samples_[pixel] == 0)
        std::ranges::fill(sums, glm::vec4(0));
    samples_[pixel] += samples;
    return sums;
}

void Film::add(const Tile& tile, std::span<const glm::vec4> sums, int samples) {
    for (std::size_t y = 0; y < tile.height; ++y) {
        for (std::size_t x = 0; x < tile.width; ++x) {
            const std::span kept = sumsForMore((tile.y + y) * width_ + tile.x + x, samples);
            const std::size_t slot = y * tile.width + x;
            for (std::size_t layer = 0; layer < LayerCount; ++layer)
                if (places_[layer] != absent)
                    kept[places_[layer]] += sums[slot * targetsPerPixel + layer];
        }
    }
}

void Film::add(const Negative& negative, glm::ivec2 corner) {
    if (negative.kind != kind_ || negative.sums.size() != negative.samples.size() * layers_)
        throw Error("its layers are not the film's");
    for (std::size_t slot = 0; slot < negative.samples.size(); ++slot) {
        const std::size_t x = corner.x + slot % negative.size.x, y = corner.y + slot / negative.size.x;
        const std::span kept = sumsForMore(y * width_ + x, negative.samples[slot]);
        for (std::size_t layer = 0; layer < layers_; ++layer)
            kept[layer] += negative.sums[slot * layers_ + layer];
    }
}

Negative Film::negative() const {
    return {{width_, height_}, kind_, samples_, {sums_.get(), sums_.get() + samples_.size() * layers_}};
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
        const float faintest = kind_.hasSoftShadows ? 0.03f : 0;
        const float clear = std::min(through / behind.a / (1 - faintest), 1.0f);
        color += behind * glm::vec4(clear, clear, clear, kind_.showsEnvironment ? 1 : 1 - clear);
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
