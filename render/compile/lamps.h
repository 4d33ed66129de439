#pragma once

#include "render/kernel/lamp.h"
#include "scenegraph/model/objects.h"

namespace raystage {

/// The record of a light node, in Blender's units. Its probability is left to be filled in.
kernel::Lamp<float> compileLamp(const PlacedNode& light);

/// What it gives off in all, in radiance x square metres x steradians; for a sun, its irradiance.
double powerOf(const kernel::Lamp<float>& lamp);

} // namespace raystage
