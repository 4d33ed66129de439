#include "render/compile/environment_map.h"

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
    image_ = imageOf(*texels_, true);
    buildTables();
}

void EnvironmentMap::buildTables() {
    gridWidth_ = std::clamp(texels_->width, 16, 1024);
    gridHeight_ = std::clamp(texels_->height, 64, 512);
    // At least two probes across a cell, and one for each texel, so that no small sun or its filtered edge is missed.
    const int across = std::max(2, (texels_->width + gridWidth_ - 1) / gridWidth_);
    const int down = std::max(2, (texels_->height + gridHeight_ - 1) / gridHeight_);

    columns_.resize(gridHeight_);
    std::vector<double> rowWeights(gridHeight_);
    tbb::parallel_for(0, gridHeight_, [&](int row) {
        std::vector<double> weights(gridWidth_);
        for (int y = row * down; y < (row + 1) * down; ++y)
            for (int x = 0; x < gridWidth_ * across; ++x)
                weights[x / across] += average(kernel::bilinear<kernel::Float3>(
                    image_, 0, {(x + 0.5f) / (gridWidth_ * across), (y + 0.5f) / (gridHeight_ * down)}));
        columns_[row] = DistributionTable(weights);
        const double shareOfSphere =
            (std::cos(kernel::pi * row / gridHeight_) - std::cos(kernel::pi * (row + 1) / gridHeight_)) / 2;
        rowWeights[row] = shareOfSphere * std::reduce(weights.begin(), weights.end()) / (gridWidth_ * across * down);
    });
    rows_ = DistributionTable(rowWeights);
    std::ranges::transform(columns_, std::back_inserter(columnViews_), &DistributionTable::view);
    averageRadiance_ = std::reduce(rowWeights.begin(), rowWeights.end());
}

kernel::Environment EnvironmentMap::view(const Entity& world) const {
    const double strength = world.get(keys::world::strength);
    if (averageRadiance_ * strength == 0)
        return {};
    return {.image = &image_,
            .strength = float(strength),
            .turn = float(std::remainder(world.get(keys::world::rotation) / 360, 1)),
            .rows = rows_.view(),
            .columns = columnViews_.data(),
            .gridWidth = gridWidth_,
            .gridHeight = gridHeight_};
}

} // namespace raystage
