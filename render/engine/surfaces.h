#pragma once

#include "render/engine/renderer.h"
#include "render/engine/view_session.h"

// What the camera sees, rather than how it is lit.
namespace raystage {

/// Throws Cancelled after a stop.
SurfaceMap findSurfaces(Renderer& renderer, const std::stop_token& stop = {});

/// The rays of one sample of the first pixel of a shot's region.
std::vector<TracedRay> traceRays(Renderer& renderer, const Shot& shot, int sample);

/// Adds the depth, and masks of objects and of materials.
void addSurfacePasses(Picture& picture, Renderer& renderer, const Scene& scene);

} // namespace raystage
