#pragma once

class QMainWindow;

// Both are made from the window's actions as they are when it opens.
namespace raystage {

/// Opens a box in which a few typed words find a command and run it.
void showCommandSearch(QMainWindow& window);

void showShortcuts(QMainWindow& window);

} // namespace raystage
