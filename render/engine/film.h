#pragma once

#include "render/cpu/kernel_module.h"
#include "render/image/picture.h"

#include <array>
#include <span>
#include <stop_token>

namespace raystage {

/// The sums of each pixel's samples, in the layers that the picture needs.
class Film {
public:
    Film() = default;
    Film(const kernel::SceneData& scene, bool keepsPasses);

    /// Takes what a kernel module summed. Tiles that do not overlap may be added at the same time.
    void add(const kernel::Tile& tile, std::span<const glm::vec4> sums, int samples);

    /// One pixel as `develop` gives it.
    glm::vec4 colorOf(std::size_t pixel) const { return compose(pixel, scattered(pixel), throughGround(pixel)); }

    Picture develop() const;
    /// Needs guides. Light that reaches the camera unscattered has no noise, and is left sharp.
    Picture developDenoised(const std::stop_token& stop) const;
    /// The guides, and the picture's light by how often it was scattered.
    std::vector<Pass> passes() const;

private:
    static constexpr int absent = -1;

    glm::vec4 mean(std::size_t pixel, kernel::Layer layer) const;
    glm::vec3 scattered(std::size_t pixel) const;
    float throughGround(std::size_t pixel) const;
    glm::vec4 compose(std::size_t pixel, glm::vec3 scatteredLight, float through) const;
    std::size_t neighbourOf(std::size_t pixel, int dx, int dy) const;
    float evenedCoverage(std::size_t pixel) const;
    template <class ValueAt>
    auto overPixels(ValueAt valueAt) const;

    int width_ = 0, height_ = 0;
    bool showsEnvironment_ = false, hasSoftShadows_ = false, groundMirrors_ = false;
    std::array<int, kernel::LayerCount> places_{}; ///< of each layer among a pixel's sums
    std::size_t layers_ = 0;
    std::vector<glm::vec4> sums_;
    std::vector<int> samples_; ///< adaptive sampling, or a stop, leaves some pixels with more than others
};

} // namespace raystage
