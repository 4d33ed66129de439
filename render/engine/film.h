#pragma once

#include "render/cpu/kernel_module.h"
#include "render/image/picture.h"

#include <span>

namespace raystage {

/// The sums of each pixel's samples.
class Film {
public:
    Film() = default;
    explicit Film(const kernel::SceneData& scene);

    /// Takes what a kernel module summed. Tiles that do not overlap may be added at the same time.
    void add(const kernel::Tile& tile, std::span<const glm::vec4> sums, int samples);

    Picture develop() const;

private:
    glm::vec4 developPixel(std::size_t pixel) const;

    int width_ = 0, height_ = 0;
    std::size_t layers_ = 1;
    float backdropAlpha_ = 1;
    std::vector<glm::vec4> sums_;
    std::vector<int> samples_; ///< a pass that was stopped leaves some pixels with more than others
};

} // namespace raystage
