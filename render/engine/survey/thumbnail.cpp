#include "render/engine/survey/thumbnail.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace raystage {

using namespace kernel;

SceneData thumbnailOf(SceneData scene, double pixels) {
    Camera& camera = scene.camera;
    const double scale = std::sqrt(pixels / camera.wholeWidth / camera.wholeHeight);
    camera.width = camera.wholeWidth = uint32_t(std::ceil(camera.wholeWidth * scale));
    camera.height = camera.wholeHeight = uint32_t(std::ceil(camera.wholeHeight * scale));
    camera.left = camera.top = 0;
    scene.seed = ~scene.seed;
    scene.wantsGuides = false;
    return scene;
}

Thumbnail::Thumbnail(const KernelModule& kernels, const Tile& scene, const std::stop_token& stop)
    : width_(scene.scene->camera.width) {
    using Pair = std::array<double, 2>;
    std::vector<std::vector<Spark>> sparksByRow(scene.scene->camera.height);
    const std::vector<Pair> pairs = inOrder<Pair>(scene.scene->camera.height, stop, [&](uint32_t row, auto& found) {
        found.resize(width_);
        for (const uint32_t sample : {0u, 1u}) {
            std::vector<Rgba<float>> sums(std::size_t(targetsPerPixel) * width_);
            kernels.sample({scene.scene, scene.trees, 0, row, width_, 1}, sample, 1, &sums.front().color.x,
                           {.sparks = &sparksByRow[row]});
            for (uint32_t x = 0; x < width_; ++x)
                for (const Layer layer : {Direct, Indirect, OnGround})
                    found[x][sample] += average(sums[x * targetsPerPixel + layer].color);
        }
    });

    levels_.resize(blockOf(pairs.size() - 1) + 1);
    std::vector<int> counts(levels_.size());
    for (std::size_t pixel = 0; pixel < pairs.size(); ++pixel)
        levels_[blockOf(pixel)] += pairs[pixel][0] + pairs[pixel][1], counts[blockOf(pixel)] += 2;
    // Noise in what is much darker than the rest of the picture does not show.
    const double dark = 0.3 * std::reduce(levels_.begin(), levels_.end()) / (2 * pairs.size()) + 1e-6;
    for (std::size_t block = 0; block < levels_.size(); ++block)
        levels_[block] = std::hypot(levels_[block] / std::max(counts[block], 1), dark);
    for (std::size_t pixel = 0; pixel < pairs.size(); ++pixel)
        variance_ += square((pairs[pixel][0] - pairs[pixel][1]) / levelAt(pixel)) / (2 * pairs.size());

    constexpr double bright = 3;
    samples_ = 2 * pairs.size();
    for (uint32_t row = 0; row < sparksByRow.size(); ++row)
        for (Spark spark : sparksByRow[row])
            if (spark.light /= levelAt(row * width_ + spark.slot); spark.light > bright)
                sparks_.push_back(spark);
}

double Thumbnail::varianceOfSparks() const {
    return std::transform_reduce(sparks_.begin(), sparks_.end(), 0.0, std::plus(),
                                 [&](const Spark& spark) { return square(double(spark.light)) / samples_; });
}

} // namespace raystage
