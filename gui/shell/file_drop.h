#pragma once

#include "gui/common/dialogs.h"

namespace raystage {

/// Catches files that are dropped anywhere on a window or its docks, even on a text field that would paste the name.
/// A widget whose property "takesFileDrops" is true is asked first.
void acceptFileDrops(QWidget& window, const std::function<void(const Paths&)>& dropped);

} // namespace raystage
