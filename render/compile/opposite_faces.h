#pragma once

#include "render/kernel/lights.h"

#include <span>

namespace raystage {

/// Tells each triangle of a small closed solid, such as a bulb, which one lies across from it. The emitters must be in
/// the order of their parts and triangles.
void pairOppositeFaces(std::span<kernel::Emitter> emitters);

} // namespace raystage
