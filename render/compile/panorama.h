#pragma once

#include "render/image/texels.h"
#include "render/kernel/vector.h"

#include <tbb/parallel_for.h>

namespace raystage {

/// The direction of a point of an equirectangular image, measured from its top left corner.
inline glm::vec3 panoramaDirection(float u, float v) {
    const kernel::Float3 d = kernel::sphericalDirection(std::sin(kernel::pi * v), std::cos(kernel::pi * v), 0.5f - u);
    return {d.x, d.y, d.z};
}

/// An equirectangular image of radianceFrom(direction).
template <class Radiance>
Texels paintPanorama(Radiance radianceFrom) {
    constexpr int width = 512, height = 256;
    std::vector<float> values(std::size_t(4) * width * height, 1);
    tbb::parallel_for(0, height, [&](std::size_t row) {
        for (std::size_t column = 0; column < width; ++column) {
            const glm::vec3 radiance = radianceFrom(panoramaDirection((column + 0.5f) / width, (row + 0.5f) / height));
            std::copy_n(&radiance.x, 3, &values[4 * (row * width + column)]);
        }
    });
    return {width, height, std::move(values)};
}

} // namespace raystage
