#pragma once

#include "render/compile/shot.h"
#include "render/cpu/kernel_module.h"

namespace raystage {

/// What the photons of one pass bring to each pixel. It is held back until the pixel's samples of that pass are there,
/// so that a pass which is cut short leaves every pixel with as much of the one as of the other.
class PhotonPass {
public:
    explicit PhotonPass(const kernel::SceneData& scene);

    /// The order of the calls decides how the sums are rounded.
    void add(std::span<const kernel::Splat> splats);
    /// Adds to a tile's sums, which have `targetsPerPixel` for each pixel.
    void addTo(std::span<glm::vec4> sums, const Region& tile) const;

private:
    std::size_t width_, layers_;
    std::vector<kernel::Float3> light_;
};

} // namespace raystage
