#include "render/engine/film.h"

#include <tbb/parallel_for.h>

namespace raystage {

using namespace kernel;

Film::Film(const SceneData& scene)
    : width_(scene.camera.width), height_(scene.camera.height), layers_(scene.ground.exists ? LayerCount : Direct + 1),
      backdropAlpha_(scene.background.alpha), sums_(layers_ * width_ * height_), samples_(sums_.size() / layers_) {}

void Film::add(const Tile& tile, std::span<const glm::vec4> sums, int samples) {
    for (std::size_t y = 0; y < tile.height; ++y) {
        for (std::size_t x = 0; x < tile.width; ++x) {
            const std::size_t pixel = (tile.y + y) * width_ + tile.x + x, slot = y * tile.width + x;
            samples_[pixel] += samples;
            for (std::size_t layer = 0; layer < layers_; ++layer)
                sums_[pixel * layers_ + layer] += sums[slot * targetsPerPixel + layer];
        }
    }
}

glm::vec4 Film::developPixel(std::size_t pixel) const {
    const glm::vec4* layers = &sums_[pixel * layers_];
    glm::vec4 sum = layers[Direct];
    if (layers_ > BehindGround) {
        // The ground is a black veil over the backdrop, as dense as the share of its light that objects take away.
        const glm::vec4 light = layers[OnGround], behind = layers[BehindGround];
        const float lit = (light.r + light.g + light.b) / 3, unshadowed = light.a;
        const float clear = lit >= 0.9999f * unshadowed ? 1 : lit / unshadowed;
        sum += behind * glm::vec4(clear, clear, clear, 1 - clear * (1 - backdropAlpha_));
    }
    return sum / float(std::max(samples_[pixel], 1));
}

Picture Film::develop() const {
    Picture picture{width_, height_, std::vector<glm::vec4>(samples_.size())};
    tbb::parallel_for(0, height_, [&](std::size_t row) {
        for (std::size_t pixel = row * width_; pixel < (row + 1) * width_; ++pixel)
            picture.pixels[pixel] = developPixel(pixel);
    });
    return picture;
}

} // namespace raystage
