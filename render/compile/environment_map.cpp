#include "render/compile/environment_map.h"

#include "render/compile/conversions.h"
#include "render/compile/images.h"
#include "render/compile/sky.h"
#include "render/compile/studio.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <numeric>

namespace raystage {
namespace {

std::shared_ptr<const Texels> texelsOf(const Entity& world) {
    switch (world.get(keys::world::environment)) {
    case EnvironmentKind::Studio:
        return std::make_shared<const Texels>(paintStudio(world.get(keys::world::studio)));
    case EnvironmentKind::Sky:
        return std::make_shared<const Texels>(paintSky(world));
    case EnvironmentKind::Uniform: {
        const glm::vec3 color = world.get(keys::world::color);
        return std::make_shared<const Texels>(1, 1, std::vector{color.r, color.g, color.b, 1.0f});
    }
    case EnvironmentKind::Image:
        if (const ImageSource& image = world.get(keys::world::image); !image.empty())
            return loadTexels(image, {.isSrgb = true});
        break;
    case EnvironmentKind::None:
        break;
    }
    return nullptr;
}

} // namespace

EnvironmentMap::EnvironmentMap(const Entity& world) : texels_(texelsOf(world)) {
    if (!texels_)
        return;
    cells_ = image_ = imageOf(*texels_, true);
    const int width = std::clamp(texels_->width, 16, 2048), height = std::clamp(texels_->height, 128, 1024);
    if (width != texels_->width || height != texels_->height)
        cells_ = imageOf(resized_ = resized(image_, width, height), false);
    buildTable();
}

void EnvironmentMap::buildTable() {
    const int width = cells_.levels[0].width, height = cells_.levels[0].height;
    std::vector<double> weights(kernel::mortonIndex<std::uint32_t>(width - 1, height - 1) + 1);
    tbb::parallel_for(0, height, [&](int row) {
        const double shareOfSphere =
            (std::cos(std::numbers::pi * row / height) - std::cos(std::numbers::pi * (row + 1) / height)) / 2 / width;
        for (int x = 0; x < width; ++x)
            weights[kernel::mortonIndex<std::uint32_t>(x, row)] =
                shareOfSphere *
                average(kernel::bilinear<true, float>(cells_, {(x + 0.5f) / width, (row + 0.5f) / height}, true));
    });
    choice_ = DistributionTable(weights);
    averageRadiance_ = std::reduce(weights.begin(), weights.end());
}

kernel::Environment EnvironmentMap::view(const Entity& world) const {
    const double strength = world.get(keys::world::strength);
    if (averageRadiance_ * strength == 0)
        return {};
    return {.image = &image_,
            .cells = resized_.width > 0 ? &cells_ : &image_,
            .averageBrightness = float(averageRadiance_),
            .strength = float(strength),
            .axes = toPlacement(environmentToWorld(world)).linear,
            .choice = choice_.view()};
}

} // namespace raystage
