#pragma once

#include "scenegraph/model/scene.h"

// The small scenes that thumbnails show.
namespace raystage {

inline constexpr int previewSide = 128;

/// A material on a ball of one metre, or two balls in the light of world settings. Names and IDs do not affect it.
Scene previewOf(const Entity& subject);

/// The same for one of a scene's materials, as it would look if its users were the size of the ball.
Scene previewOf(const Scene& scene, Id material);

/// Differs when anything in a preview does, the size or the date of a linked image included.
std::string digestOfPreview(const Scene& preview);

} // namespace raystage
