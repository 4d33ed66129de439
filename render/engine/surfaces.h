#pragma once

#include "render/engine/renderer.h"
#include "render/engine/view_session.h"

// What the camera sees, rather than how it is lit.
namespace raystage {

SurfaceMap findSurfaces(const Renderer& renderer);

/// Adds the depth, and masks of objects and of materials.
void addSurfacePasses(Picture& picture, const Renderer& renderer, const Scene& scene);

} // namespace raystage
