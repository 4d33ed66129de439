// The glow is the mean of Gaussians, each half as wide as the last. Each is blurred on a grid that is as coarse as it
// allows, so the cost does not grow with the size of the glow.
#include "plugins/api/plugin.h"

#include <glm/common.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

namespace raystage::plugin {
namespace {

using glm::vec3;

struct Grid {
    int width, height;
    std::vector<vec3> cells = std::vector<vec3>(std::size_t(width) * height, vec3(0));

    vec3* row(int y) { return &cells[std::size_t(y) * width]; }
    const vec3* row(int y) const { return &cells[std::size_t(y) * width]; }
};

float brightest(vec3 color) {
    return std::max({color.r, color.g, color.b});
}

/// How one side of the picture maps to a coarser grid, and the blur that is left to do there.
struct Axis {
    /// The two cells that a pixel lies between.
    struct Tap {
        int low, high;
        float share; ///< of the higher
    };

    /// `sigma` is in pixels.
    Axis(int pixels, double sigma) : cells(std::clamp(int(std::ceil(2 * pixels / sigma)), 1, pixels)) {
        const double ratio = double(cells) / pixels;
        for (int pixel = 0; pixel < pixels; ++pixel) {
            const double at = std::clamp((pixel + 0.5) * ratio - 0.5, 0.0, cells - 1.0);
            taps.push_back({int(at), std::min(int(at) + 1, cells - 1), float(at - int(at))});
        }
        // Going to the grid and back already blurs, by a variance of a sixth of a cell each way.
        const double variance = sigma * ratio * sigma * ratio - (cells < pixels ? 1.0 / 3 : 0);
        const int reach = std::min(int(std::ceil(4 * std::sqrt(variance))), 16);
        for (int step = -reach; step <= reach; ++step)
            kernel.push_back(std::exp(-step * step / (2 * variance)));
        const float sum = std::reduce(kernel.begin(), kernel.end());
        for (float& weight : kernel)
            weight /= sum;
    }

    /// The cell under one weight of the kernel. Light that would leave the picture is reflected back into it.
    int cellAt(int centre, int weight) const {
        const int at = centre + weight - int(kernel.size() / 2);
        if (at >= 0 && at < cells)
            return at;
        const int folded = (at % (2 * cells) + 2 * cells) % (2 * cells);
        return std::min(folded, 2 * cells - 1 - folded);
    }

    int cells;
    std::vector<Tap> taps;
    std::vector<float> kernel;
};

/// Each cell holds the sum of the light around it.
Grid gathered(const Grid& light, const Axis& across, const Axis& down) {
    Grid grid{across.cells, down.cells};
    for (int y = 0; y < light.height; ++y) {
        const Axis::Tap row = down.taps[y];
        for (int x = 0; x < light.width; ++x) {
            const vec3 value = light.row(y)[x];
            if (value == vec3(0))
                continue;
            const Axis::Tap column = across.taps[x];
            for (const auto& [at, share] : {std::pair(row.low, 1 - row.share), {row.high, row.share}}) {
                grid.row(at)[column.low] += value * (share * (1 - column.share));
                grid.row(at)[column.high] += value * (share * column.share);
            }
        }
    }
    return grid;
}

void blur(Grid& grid, const Axis& across, const Axis& down) {
    Grid half{grid.width, grid.height};
    for (int y = 0; y < grid.height; ++y)
        for (int weight = 0; weight < std::ssize(down.kernel); ++weight) {
            const vec3* from = grid.row(down.cellAt(y, weight));
            for (int x = 0; x < grid.width; ++x)
                half.row(y)[x] += from[x] * down.kernel[weight];
        }
    for (int y = 0; y < grid.height; ++y)
        for (int x = 0; x < grid.width; ++x) {
            vec3 sum(0);
            for (int weight = 0; weight < std::ssize(across.kernel); ++weight)
                sum += half.row(y)[across.cellAt(x, weight)] * across.kernel[weight];
            grid.row(y)[x] = sum;
        }
}

void addBlurred(Grid& glow, const Grid& light, double sigma) {
    const Axis across(light.width, sigma), down(light.height, sigma);
    Grid grid = gathered(light, across, down);
    blur(grid, across, down);
    const float perPixel = double(grid.cells.size()) / double(light.cells.size());
    std::vector<vec3> line(grid.width);
    for (int y = 0; y < glow.height; ++y) {
        const Axis::Tap row = down.taps[y];
        for (int x = 0; x < grid.width; ++x)
            line[x] = mix(grid.row(row.low)[x], grid.row(row.high)[x], row.share) * perPixel;
        for (int x = 0; x < glow.width; ++x)
            glow.row(y)[x] += mix(line[across.taps[x].low], line[across.taps[x].high], across.taps[x].share);
    }
}

glm::dvec3 sumOf(const Grid& grid) {
    glm::dvec3 sum(0);
    for (const vec3 cell : grid.cells)
        sum += cell;
    return sum;
}

void bloom(const Host& host, const RaystagePicture& picture) {
    constexpr int gaussians = 5;
    const float strength = host.number("strength"), threshold = host.number("threshold");
    const std::span pixels(reinterpret_cast<glm::vec4*>(picture.pixels), picture.width * picture.height);
    Grid light{int(picture.width), int(picture.height)};
    for (std::size_t index = 0; index < pixels.size(); ++index) {
        // The colour is associated, so a pixel that is partly covered has that part of the threshold.
        const vec3 color = max(vec3(pixels[index]), 0.0f);
        if (const float peak = brightest(color), level = threshold * pixels[index].a; peak > level && peak > 0)
            light.cells[index] = color * (strength * (peak - level) / peak);
    }
    const glm::dvec3 taken = sumOf(light);
    if (taken == glm::dvec3(0))
        return;

    Grid glow{light.width, light.height};
    const double widest = host.number("size") / 100 * std::max(light.width, light.height);
    for (int level = 0; level < gaussians; ++level)
        addBlurred(glow, light, std::ldexp(widest, -level));
    const vec3 scale = taken / max(sumOf(glow), std::numeric_limits<double>::min());
    for (std::size_t index = 0; index < pixels.size(); ++index) {
        glm::vec4& pixel = pixels[index];
        const vec3 added = glow.cells[index] * scale;
        // The glow covers as much as it is bright, or a file with straight alpha would lose it.
        pixel = {vec3(pixel) - light.cells[index] + added, pixel.a + (1 - pixel.a) * std::min(brightest(added), 1.0f)};
    }
}

} // namespace
} // namespace raystage::plugin

RAYSTAGE_FILTER(raystage::plugin::bloom)
