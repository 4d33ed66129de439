#pragma once

#include "gui/shell/workbench.h"

namespace raystage {

/// Adds the Active Camera menu, and Next Camera.
void addCameraCommands(const Workbench& bench, QMenu* menu);

/// A list that chooses the active camera, beside a button that adds one from the view.
QWidget* makeCameraRow(const Workbench& bench);

} // namespace raystage
