#pragma once

#include "render/compile/distribution_table.h"
#include "render/image/texels.h"
#include "render/kernel/environment.h"
#include "scenegraph/schema/entity.h"

namespace raystage {

/// The world's image, and the tables that aim samples at its bright parts.
class EnvironmentMap {
public:
    /// Throws if the world names an image that cannot be read.
    explicit EnvironmentMap(const Entity& world);

    /// With the world's strength and rotation, which may have changed since. Its probability is left to be filled in.
    kernel::Environment view(const Entity& world) const;
    /// Over all directions, at strength 1.
    double averageRadiance() const { return averageRadiance_; }

private:
    void buildTables();

    std::shared_ptr<const Texels> texels_;
    Texels resized_; ///< empty if the image has a size that suits the tables
    kernel::Image image_{}, cells_{};
    DistributionTable rows_;
    std::vector<DistributionTable> columns_;
    std::vector<kernel::Distribution> columnViews_;
    double averageRadiance_ = 0;
};

} // namespace raystage
