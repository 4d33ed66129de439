#pragma once

#include "gui/shell/workbench.h"

namespace raystage {

/// Puts duplicating, grouping, splitting and hiding into the Object menu.
void addObjectMenu(const Workbench& bench);

/// Enables the actions only while something is selected.
void requireSelection(Document& document, const QList<QAction*>& actions);

} // namespace raystage
