#pragma once

#include "render/kernel/lamp.h"

#include <span>
#include <vector>

namespace raystage {

/// The ball around one lamp. It has no radius if no ray can meet the lamp.
kernel::LampBall ballAround(const kernel::Lamp<float>& lamp, std::uint32_t index, std::uint32_t place);

/// The tree over balls whose neighbours in space are their neighbours in the list.
std::vector<kernel::LampBall> lampTreeOf(std::span<const kernel::LampBall> balls);

} // namespace raystage
