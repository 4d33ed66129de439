#include "render/engine/film.h"
#include "render/image/denoiser.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

namespace raystage {

using namespace kernel;

namespace {

/// With their opposites, these are the steps to the rest of a 5 x 5 square.
const std::array<glm::ivec2, 12> halfSquare{
    {{1, 0}, {2, 0}, {-2, 1}, {-1, 1}, {0, 1}, {1, 1}, {2, 1}, {-2, 2}, {-1, 2}, {0, 2}, {1, 2}, {2, 2}}};

} // namespace

std::size_t Film::neighbourOf(std::size_t pixel, int dx, int dy) const {
    const int x = int(pixel % width_), y = int(pixel / width_);
    return std::size_t(std::clamp(y + dy, 0, height_ - 1)) * width_ + std::clamp(x + dx, 0, width_ - 1);
}

/// Inside a veil or a blurred edge, the share of a pixel that objects cover is noisy too. There this gives the mean of
/// the neighbours that differ by no more than noise would. Sharp edges are left as they are.
float Film::evenedCoverage(std::size_t pixel) const {
    const auto at = [&](int dx, int dy) { return mean(neighbourOf(pixel, dx, dy), Albedo).a; };
    const bool isVeil = mean(pixel, Normal).a > 0;
    const float own = at(0, 0), oneSample = 1.0f / std::max(samples_[pixel], 1);
    const float noise2 = std::max(own * (1 - own), isVeil ? oneSample : 0) * oneSample;
    if (noise2 <= 0 || (own >= 1 && kind_.showsEnvironment))
        return own;
    float sum = own, count = 1;
    for (const glm::ivec2 step : halfSquare) { // in opposite pairs, so that a steady slope cancels
        const int dx = step.x, dy = step.y;
        const float a = at(dx, dy), b = at(-dx, -dy);
        if (!isVeil && std::abs(dx) < 2 && dy < 2 && (a * (1 - a) <= 0 || b * (1 - b) <= 0))
            return own;
        if (square((a + b) / 2 - own) < 9 * noise2)
            sum += a + b, count += 2;
    }
    return sum / count;
}

/// An empty pixel between two lit ones is only a gap in their noise, as in a blurred highlight.
bool Film::hasNothingToDenoise(std::size_t pixel) const {
    if (scattered(pixel) != glm::vec3(0) || glm::vec3(mean(pixel, Albedo)) != glm::vec3(0))
        return false;
    const auto isLit = [&](glm::ivec2 step) { return scattered(neighbourOf(pixel, step.x, step.y)) != glm::vec3(0); };
    return mean(pixel, Albedo).a <= 0 ||
           std::ranges::none_of(halfSquare, [&](glm::ivec2 step) { return isLit(step) && isLit(-step); });
}

float Film::covered(std::size_t pixel) const {
    return mean(pixel, Albedo).a + (kind_.groundMirrors ? mean(pixel, BehindGround).a : 0);
}

/// As if it filled its pixels, or smooth colours would not fit the alpha along edges.
std::vector<glm::vec3> Film::denoisedLight(const std::stop_token& stop) const {
    const auto filled = [&](auto valueAt) {
        return overPixels(stop, [&](std::size_t pixel) {
            glm::vec4 sum(glm::vec3(valueAt(pixel)), covered(pixel));
            // An empty pixel takes its neighbours' values, so that no black bleeds into an outline.
            for (int step = sum.a > 0 ? 9 : 0; step < 9; ++step) {
                const std::size_t near = neighbourOf(pixel, step % 3 - 1, step / 3 - 1);
                sum += glm::vec4(glm::vec3(valueAt(near)), covered(near));
            }
            // A photon can light an outline that none of the pixel's own samples met.
            return sum.a > 0 ? glm::vec3(sum) / sum.a : glm::vec3(0);
        });
    };
    const auto guide = [&](Layer layer) { return filled([&](std::size_t pixel) { return mean(pixel, layer); }); };
    std::vector<glm::vec3> light = filled([&](std::size_t pixel) { return scattered(pixel); });
    if (std::ranges::all_of(light, [](glm::vec3 value) { return value == glm::vec3(0); }))
        return light;

    // At glass, chance decides which surface gives a sample's guides, and whether any does.
    const auto seesGlass = [&](std::size_t pixel) { return char(mean(pixel, Normal).a < 0); };
    std::vector albedos = cleanAlbedos({width_, height_}, guide(Albedo), overPixels(stop, seesGlass), stop);
    std::vector normals = guide(Normal);
    for (std::size_t pixel = 0; pixel < normals.size(); ++pixel)
        if (seesGlass(pixel))
            normals[pixel] /= std::max(length(normals[pixel]), 0.25f);
    return cleanLight({width_, height_}, std::move(light), std::move(albedos), std::move(normals), stop);
}

Picture Film::developDenoised(const std::stop_token& stop) const {
    const std::vector<glm::vec3> light = denoisedLight(stop);
    std::vector<float> through = overPixels(stop, [&](std::size_t pixel) { return throughGround(pixel); });
    if (places_[OnGround] != absent)
        through = cleanShares({width_, height_}, std::move(through),
                              overPixels(stop, [&](std::size_t pixel) { return mean(pixel, BehindGround).a; }), stop);

    return {width_, height_, overPixels(stop, [&](std::size_t pixel) {
                const bool isBare = hasNothingToDenoise(pixel); // the denoiser leaves a faint haze there
                const glm::vec4 color =
                    compose(pixel, isBare ? glm::vec3(0) : max(light[pixel], 0.0f) * covered(pixel), through[pixel]);
                const float noisy = mean(pixel, Albedo).a, even = evenedCoverage(pixel);
                if (even == noisy)
                    return color;
                // Trades the objects for what is behind them. Unscattered light counts as the environment's, if it
                // shows.
                const glm::vec3 emitted = kind_.showsEnvironment ? glm::vec3(0) : glm::vec3(mean(pixel, Seen));
                const glm::vec4 objects(max(light[pixel], 0.0f) * (isBare ? 0 : noisy) + emitted, noisy);
                return max(objects * (even / noisy) + (color - objects) * (noisy < 1 ? (1 - even) / (1 - noisy) : 0),
                           0.0f);
            })};
}

} // namespace raystage
