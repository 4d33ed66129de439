#pragma once

#include "gui/output/results.h"
#include "gui/output/variant_keeper.h"
#include "gui/shell/workbench.h"

namespace raystage {

/// Adds the render queue: its commands, and the dock with its settings and its pictures.
void installQueue(const Workbench& bench, VariantKeeper& variants, Results& results);

} // namespace raystage
