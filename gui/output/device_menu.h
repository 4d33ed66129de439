#pragma once

#include "gui/shell/workbench.h"

namespace raystage {

/// Render > Device. A device that cannot be used is refused, with the reason.
void addDeviceMenu(const Workbench& bench);

} // namespace raystage
