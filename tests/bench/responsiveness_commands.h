#pragma once

#include "tests/bench/responsiveness_watch.h"
#include "tests/gui/editor.h"

namespace raystage {

/// Runs each kind of command on all objects, with undo and redo. It leaves the scene as it was.
void timeCommands(WatchedApplication& application, Editor& editor);

/// Queues, cancels and clears 99,990 pictures.
void timeQueue(WatchedApplication& application, Editor& editor);

} // namespace raystage
