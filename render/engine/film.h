#pragma once

#include "render/cpu/kernel_module.h"
#include "render/engine/negative.h"
#include "render/engine/stoppable.h"
#include "render/image/picture.h"

#include <array>
#include <memory>
#include <span>
#include <stop_token>

namespace raystage {

/// The sums of each pixel's samples, in the layers that the picture needs.
class Film {
public:
    /// Empties the film, and gives it the size and the layers that a scene needs.
    void restart(const kernel::SceneData& scene, bool keepsPasses);
    void restart(glm::ivec2 size, FilmKind kind);

    /// Takes what a kernel module summed. Tiles that do not overlap may be added at the same time.
    void add(const kernel::Tile& tile, std::span<const glm::vec4> sums, int samples);
    /// It must fit, with its top left pixel at `corner`. Throws if it is of another kind of film.
    void add(const Negative& negative, glm::ivec2 corner);
    /// Every pixel must have had a sample.
    Negative negative() const;

    /// One pixel as `develop` gives it.
    glm::vec4 colorOf(std::size_t pixel) const { return compose(pixel, scattered(pixel), throughGround(pixel)); }

    /// Both throw Cancelled after a stop.
    Picture develop(const std::stop_token& stop) const;
    /// Needs guides. Light that reaches the camera unscattered has no noise, and is left sharp.
    Picture developDenoised(const std::stop_token& stop) const;
    /// The guides, and the picture's light by how often it was scattered.
    std::vector<Pass> passes() const;

private:
    static constexpr int absent = -1;

    std::span<glm::vec4> sumsForMore(std::size_t pixel, int samples);
    glm::vec4 mean(std::size_t pixel, kernel::Layer layer) const;
    glm::vec3 scattered(std::size_t pixel) const;
    float throughGround(std::size_t pixel) const;
    glm::vec4 compose(std::size_t pixel, glm::vec3 scatteredLight, float through) const;
    std::size_t neighbourOf(std::size_t pixel, int dx, int dy) const;
    float evenedCoverage(std::size_t pixel) const;
    bool hasNothingToDenoise(std::size_t pixel) const;
    float covered(std::size_t pixel) const;
    std::vector<glm::vec3> denoisedLight(const std::stop_token& stop) const;
    template <class ValueAt>
    auto overPixels(const std::stop_token& stop, ValueAt valueAt) const {
        std::vector<decltype(valueAt(0))> values(samples_.size());
        forEachUnlessStopped(height_, stop, [&](std::size_t row) {
            for (std::size_t pixel = row * width_; pixel < (row + 1) * width_; ++pixel)
                values[pixel] = valueAt(pixel);
        });
        return values;
    }

    int width_ = 0, height_ = 0;
    FilmKind kind_;
    std::array<int, kernel::LayerCount> places_{}; ///< of each layer among a pixel's sums
    std::size_t layers_ = 0;
    /// Kept between restarts, and never cleared: a pixel's first samples overwrite it. Clearing would delay an edit.
    std::unique_ptr<glm::vec4[]> sums_;
    std::size_t capacity_ = 0;
    std::vector<int> samples_; ///< adaptive sampling, or a stop, leaves some pixels with more than others
};

} // namespace raystage
