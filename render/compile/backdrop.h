#pragma once

#include "render/image/texels.h"
#include "render/kernel/camera.h"
#include "scenegraph/schema/entity.h"

namespace raystage {

/// The colour or photograph behind the picture, which the kernels know nothing of.
class BackdropImage {
public:
    /// Throws if the world names an image that cannot be read.
    explicit BackdropImage(const Entity& world);

    /// For Picture::backdrop. Empty if the backdrop is transparent.
    std::vector<glm::vec3> fill(const kernel::Camera& camera) const;

private:
    std::optional<glm::vec3> color_;
    std::shared_ptr<const Texels> photograph_;
};

} // namespace raystage
