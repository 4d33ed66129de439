#pragma once

#include "render/image/texels.h"
#include "render/kernel/lamp.h"
#include "scenegraph/schema/entity.h"

#include <glm/mat4x4.hpp>

// Preetham, Shirley and Smits, "A Practical Analytic Model for Daylight", scaled so that noon exposes well.
namespace raystage {

/// The sky without its sun, before the world's strength and rotation.
Texels paintSky(const Entity& world);

/// The sky's sun, with them.
kernel::Lamp<float> sunOf(const Entity& world);

/// How any kind of environment is turned.
glm::dmat4 environmentToWorld(const Entity& world);

} // namespace raystage
