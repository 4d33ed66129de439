#pragma once

#include "scenegraph/schema/entity.h"

#include <glm/mat3x3.hpp>

namespace raystage {

/// How light becomes colours on a screen. Changing it needs no new render.
struct Look {
    double exposure = 0; ///< in stops
    double whiteBalance = 6500, tint = 0;
    ViewTransform transform = ViewTransform::Standard; ///< never Automatic
    std::string ocioView;

    bool operator==(const Look&) const = default;
};

/// The look that render settings give to a picture made in this mode.
Look lookOf(const Entity& render, Mode mode);

/// The views of the OpenColorIO config's default display. Throws if the config cannot be read.
std::vector<std::string> ocioViews();

class ViewMapper {
public:
    /// Throws, listing the views, if the look names one that the config does not have.
    explicit ViewMapper(const Look& look);

    /// From scene-linear light to the linear light of an sRGB screen, from 0 to 1.
    void apply(std::span<glm::vec3> colors) const;

private:
    glm::mat3 balance_;
    std::function<void(std::span<glm::vec3>)> curve_;
};

} // namespace raystage
