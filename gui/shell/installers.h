#pragma once

#include "gui/shell/workbench.h"

// The shell's own parts, which join the window as those in workbench.h do.
namespace raystage {

void installStartPage(const Workbench& bench);
void installHistory(const Workbench& bench);
void installMessageLog(const Workbench& bench);
void installHelpCommands(const Workbench& bench);

} // namespace raystage
