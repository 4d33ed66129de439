#pragma once

#include "gui/shell/workbench.h"

namespace raystage {

/// Lays out the docks that the window has by now, as they were left or else by default, and fills the Window menu.
void installDockLayout(const Workbench& bench);

/// Remembers the docks and the window's geometry for the next start.
void saveDockLayout(const QMainWindow& window);

} // namespace raystage
