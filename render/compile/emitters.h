#pragma once

#include "render/kernel/lights.h"

// The shape and brightness of a triangle or a sphere that gives light.
namespace raystage {

kernel::Emitter emitterOf(const kernel::Part& part, std::uint32_t triangle);

/// Of an ellipsoid, that of the ball with its volume.
double areaOf(const kernel::Emitter& emitter);

kernel::Float3 centreOf(const kernel::Emitter& emitter);
/// The mean square distance of its points from its centre.
float size2Of(const kernel::Emitter& emitter);

/// Over the whole of its map, and times its alpha.
kernel::Float3 averageEmission(const kernel::Material& material);

} // namespace raystage
