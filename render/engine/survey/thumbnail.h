#pragma once

#include "render/cpu/kernel_module.h"
#include "render/engine/stoppable.h"

namespace raystage {

/// The whole picture in about this many pixels, with other random numbers.
kernel::SceneData thumbnailOf(kernel::SceneData scene, double pixels);

/// Two samples of each pixel, to tell how bright and how noisy the lit surfaces of a picture are.
class Thumbnail {
public:
    Thumbnail(const kernel::KernelModule& kernels, const kernel::Tile& scene, const std::stop_token& stop);

    /// What the eye compares noise with, around a pixel.
    double levelAt(std::uint32_t pixel) const { return levels_[blockOf(pixel)]; }
    /// Of one sample, relative to its level.
    double variance() const { return variance_; }
    /// Those that were far brighter than their pixel's level, and relative to it.
    const std::vector<kernel::Spark>& sparks() const { return sparks_; }
    /// The part of the variance that comes from them.
    double varianceOfSparks() const;

private:
    static constexpr std::uint32_t side = 6;
    std::size_t blockOf(std::size_t pixel) const {
        return pixel / width_ / side * (width_ / side + 1) + pixel % width_ / side;
    }

    std::uint32_t width_;
    std::vector<double> levels_;
    std::vector<kernel::Spark> sparks_;
    std::size_t samples_ = 0;
    double variance_ = 0;
};

} // namespace raystage
