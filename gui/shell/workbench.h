#pragma once

#include "gui/common/actions.h"
#include "gui/document/document.h"

#include <QDockWidget>
#include <QMainWindow>

namespace raystage {

class FileFlow;
class Outliner;
class Viewport;

/// What the parts of the editor share. It is copied freely.
struct Workbench {
    QMainWindow& window;
    Document& document;
    FileFlow& files;
    Viewport& viewport; ///< the first one
    Outliner& outliner;

    /// The one that was last used.
    Viewport& currentViewport() const;
    /// "file", "edit", "add", "object", "view", "render", "tools", "window" or "help".
    QMenu* menu(const QString& name) const { return window.findChild<QMenu*>(name + "Menu"); }
    QDockWidget* dock(const QString& name) const { return window.findChild<QDockWidget*>(name); }
    /// The window lays docks out by their names.
    QDockWidget* addDock(const QString& name, const QString& title, QWidget* content) const;
};

/// Shows a dock, in front of those that it is tabbed with.
void bringForward(QDockWidget* dock);

// Each part of the editor adds its own commands and docks. The window calls these in this order.
void installFileCommands(const Workbench& bench);
void installOutliner(const Workbench& bench);
void installOutput(const Workbench& bench);
void installPlugins(const Workbench& bench);
void installViewports(const Workbench& bench);
void installLibrary(const Workbench& bench);
void installBridge(const Workbench& bench);

} // namespace raystage
