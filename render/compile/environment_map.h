#pragma once

#include "render/compile/distribution_table.h"
#include "render/image/texels.h"
#include "render/kernel/environment.h"
#include "scenegraph/schema/entity.h"

namespace raystage {

/// The world's image, and the table that aims samples at its bright parts.
class EnvironmentMap {
public:
    /// Throws if the world names an image that cannot be read.
    explicit EnvironmentMap(const Entity& world);

    /// With the world's strength and rotation, which may have changed since.
    kernel::Environment view(const Entity& world) const;
    /// Over all directions, at strength 1.
    double averageRadiance() const { return averageRadiance_; }

private:
    void buildTable();

    std::shared_ptr<const Texels> texels_;
    Texels resized_; ///< empty if the image has a size that suits the table
    kernel::Image image_{}, cells_{};
    DistributionTable choice_;
    double averageRadiance_ = 0;
};

} // namespace raystage
