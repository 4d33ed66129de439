#pragma once

#include "gui/library/library.h"
#include "gui/shell/workbench.h"

namespace raystage {

/// Lets presets and folders be dropped anywhere in the window and its docks.
void acceptLibraryDrops(const Workbench& bench, Library& library);

/// Also leaves Solid mode, which would not show it.
void showInEnvironment(const Workbench& bench, const Preset& preset);

} // namespace raystage
