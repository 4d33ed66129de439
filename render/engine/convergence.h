#pragma once

#include "render/engine/film.h"

namespace raystage {

/// Adaptive sampling. It finds the cells of the picture whose noise is too low to see, from how much each pass
/// still changes them.
class Convergence {
public:
    static constexpr std::uint32_t cellSide = 16;

    /// `threshold` is in display values from 0 to 1, after `exposure` stops.
    Convergence(int width, int height, double threshold, double exposure);

    /// Call after each whole pass, with the samples that the unfinished cells have had.
    void update(const Film& film, int samples);

    bool isFinishedAt(std::uint32_t x, std::uint32_t y) const {
        return isFinished_[y / cellSide * across_ + x / cellSide] != 0;
    }
    bool isFinished() const;

private:
    /// The largest root-mean-square change of any small block in a cell.
    float takeChange(const Film& film, std::size_t cell);

    std::size_t width_, height_, across_;
    float threshold_, gain_;
    int samplesBefore_ = 0;
    std::vector<float> before_;
    std::vector<std::uint8_t> isFinished_;
};

} // namespace raystage
