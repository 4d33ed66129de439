#pragma once

#include "scenegraph/model/scene.h"

namespace raystage {

/// Of the rays in a pixel, in Whitted mode.
int gridSideOf(const Scene& scene);

/// The samples per pixel that the scene's settings ask for in this mode.
int targetSamples(const Scene& scene, Mode mode);

} // namespace raystage
