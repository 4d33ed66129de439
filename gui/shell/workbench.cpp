#include "gui/shell/workbench.h"

#include "gui/viewport/viewports.h"

namespace raystage {

Viewport& Workbench::currentViewport() const {
    return window.findChild<Viewports*>()->current();
}

QDockWidget* Workbench::addDock(const QString& name, const QString& title, QWidget* content) const {
    auto* dock = new QDockWidget(title, &window);
    dock->setObjectName(name);
    dock->setWidget(content);
    window.addDockWidget(Qt::LeftDockWidgetArea, dock);
    return dock;
}

void bringForward(QDockWidget* dock) {
    dock->show();
    dock->raise();
}

} // namespace raystage
