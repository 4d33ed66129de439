#include "render/compile/backdrop.h"

#include "render/compile/images.h"

#include <tbb/parallel_for.h>

namespace raystage {

BackdropImage::BackdropImage(const Entity& world) {
    using namespace keys::world;
    const Backdrop kind = world.get(backdrop);
    if (kind != Backdrop::Transparent)
        color_ = kind == Backdrop::Color ? world.get(backdropColor) : glm::dvec3(0);
    if (kind == Backdrop::Image && !world.get(backdropImage).empty())
        photograph_ = loadTexels(world.get(backdropImage), {.isSrgb = true, .hasMipLevels = true});
}

std::vector<glm::vec3> BackdropImage::fill(const kernel::Camera& camera) const {
    if (!color_)
        return {};
    const int width = camera.width, height = camera.height;
    std::vector<glm::vec3> colors(std::size_t(width) * height, *color_);
    if (!photograph_)
        return colors;
    kernel::Image image = imageOf(*photograph_, true);
    image.edgeX = kernel::Edge::Clamp;
    const float texelsPerPixel =
        std::min(float(photograph_->width) / camera.wholeWidth, float(photograph_->height) / camera.wholeHeight);
    const kernel::Float2 step{texelsPerPixel / photograph_->width, texelsPerPixel / photograph_->height};
    tbb::parallel_for(0, height, [&](std::size_t y) {
        for (int x = 0; x < width; ++x) {
            const kernel::Float2 centre{0.5f + (camera.left + x + 0.5f - camera.wholeWidth / 2.0f) * step.x,
                                        0.5f + (camera.top + y + 0.5f - camera.wholeHeight / 2.0f) * step.y};
            // Half a pixel's width picks the last level whose texels are no larger than a pixel.
            const auto color =
                kernel::filtered<true, float>(image, {centre, {step.x / 2, 0}, {0, step.y / 2}}, 1, true);
            colors[y * width + x] = {color.x, color.y, color.z};
        }
    });
    return colors;
}

} // namespace raystage
