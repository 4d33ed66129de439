#pragma once

#include "gui/shell/workbench.h"

namespace raystage {

class Viewports;

/// Fills `panel` with a viewport, its tool bars and its status line.
void layOutViewportPanel(QWidget& panel, const Workbench& bench, Viewports& viewports, Viewport& viewport);

} // namespace raystage
