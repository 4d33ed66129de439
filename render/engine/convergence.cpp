#include "render/engine/convergence.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <utility>

namespace raystage {

Convergence::Convergence(int width, int height, double threshold, double exposure)
    : width_(width), height_(height), across_((width_ + cellSide - 1) / cellSide), threshold_(threshold),
      gain_(std::exp2(exposure)), before_(width_ * height_),
      isFinished_(across_ * ((height_ + cellSide - 1) / cellSide)) {}

float Convergence::takeChange(const Film& film, std::size_t cell) {
    constexpr std::size_t blockSide = 4, blocksAcross = cellSide / blockSide;
    float sums[blocksAcross * blocksAcross] = {}, counts[blocksAcross * blocksAcross] = {};
    const std::size_t left = cell % across_ * cellSide, top = cell / across_ * cellSide;
    for (std::size_t y = top; y < std::min(top + cellSide, height_); ++y) {
        for (std::size_t x = left; x < std::min(left + cellSide, width_); ++x) {
            // Roughly as it is seen over a light backdrop, so that noise in alpha counts too.
            const glm::vec4 color = film.colorOf(y * width_ + x);
            const float light = gain_ * (color.r + color.g + color.b) / 3 + (1 - color.a);
            const float shown = std::sqrt(std::max(light, 0.0f) / (1 + light / 2));
            const std::size_t block = (y - top) / blockSide * blocksAcross + (x - left) / blockSide;
            sums[block] += kernel::square(shown - std::exchange(before_[y * width_ + x], shown));
            ++counts[block];
        }
    }
    float largest = 0;
    for (std::size_t block = 0; block < std::size(sums); ++block)
        largest = std::max(largest, sums[block] / std::max(counts[block], 1.0f));
    return std::sqrt(largest);
}

void Convergence::update(const Film& film, int samples) {
    // Between m and n samples a mean changes by (1/m - 1/n) of a sample's variance, and its own error is 1/n of it.
    const float errorPerChange = std::sqrt(float(samplesBefore_) / (samples - samplesBefore_));
    // Few samples can all miss a small light, so early on a cell must be far cleaner to count as finished.
    const float allowed = samples < 16 ? -1 : (samples < 32 ? threshold_ / 4 : threshold_);
    tbb::parallel_for(std::size_t(0), isFinished_.size(), [&](std::size_t cell) {
        if (isFinished_[cell] == 0)
            isFinished_[cell] = takeChange(film, cell) * errorPerChange <= allowed;
    });
    samplesBefore_ = samples;
}

bool Convergence::isFinished() const {
    return std::ranges::count(isFinished_, 0) == 0;
}

} // namespace raystage
