#pragma once

#ifdef RAYSTAGE_ONE_LANE
#include "render/cpu/one_lane.h"
#else
#include "render/cpu/lanes.h"
#endif

namespace raystage::kernel {

inline constexpr int laneCount = Lanes<Floats>::count;

} // namespace raystage::kernel
