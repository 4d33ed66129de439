#pragma once

#include "gui/shell/workbench.h"

namespace raystage {

class Viewports;

/// Fills the View menu, and adds to the Object and Tools menus.
void addViewCommands(const Workbench& bench, Viewports& viewports);

} // namespace raystage
