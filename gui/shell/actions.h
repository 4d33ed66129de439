#pragma once

#include "gui/outliner/outliner.h"
#include "gui/output/final_render.h"
#include "gui/shell/file_flow.h"
#include "gui/shell/status_bar.h"
#include "gui/viewport/viewport.h"

class QMainWindow;

namespace raystage {

/// What commands act on.
struct Workbench {
    QMainWindow& window;
    Document& document;
    FileFlow& files;
    FinalRender& render;
    Viewport& viewport;
    Outliner& outliner;
    StatusBar& statusBar;
};

/// Makes every command as an action of the window, with a name such as "file.save", and puts it in a menu.
void createMenus(const Workbench& bench);

/// An empty name gives a null action, which stands for a separator.
QList<QAction*> actionsNamed(const QWidget& window, const QStringList& names);

/// Makes a field take what has been typed in it but not yet confirmed.
void finishTyping();

} // namespace raystage
