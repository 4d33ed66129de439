#include "gui/shell/dock_layout.h"

#include "gui/common/user_settings.h"

#include <QCoreApplication>
#include <QLayout>
#include <QScreen>

namespace raystage {
namespace {

/// Docks that are tabs of one another.
struct Stack {
    Qt::DockWidgetArea area;
    QStringList open, closed;
    int width, height; ///< 0 leaves it to the window
};

const std::array stacks{
    Stack{Qt::TopDockWidgetArea, {"viewportDock", "renderDock"}, {"startDock"}, 0, 0},
    Stack{Qt::TopDockWidgetArea, {}, {"secondViewportDock"}, 0, 0},
    Stack{Qt::LeftDockWidgetArea, {"libraryDock", "sceneMaterialsDock", "variantsDock"}, {"brdfDock"}, 280, 0},
    Stack{Qt::RightDockWidgetArea, {"outlinerDock"}, {"historyDock"}, 350, 250},
    Stack{Qt::RightDockWidgetArea, {"propertiesDock"}, {}, 350, 450},
    Stack{Qt::BottomDockWidgetArea, {}, {"queueDock", "rayDock", "logDock"}, 0, 190}};

/// In the order of the stacks, and then those that no stack names.
QList<QDockWidget*> docksOf(const Workbench& bench) {
    QList<QDockWidget*> docks;
    for (const Stack& stack : stacks)
        for (const QString& name : stack.open + stack.closed)
            if (QDockWidget* dock = bench.dock(name))
                docks << dock;
    for (QDockWidget* dock : bench.window.findChildren<QDockWidget*>())
        if (!docks.contains(dock))
            docks << dock;
    return docks;
}

void layOut(const Workbench& bench, const Stack& stack) {
    QDockWidget* front = nullptr;
    for (const QString& name : stack.open + stack.closed) {
        QDockWidget* dock = bench.dock(name);
        if (!dock)
            continue;
        bench.window.addDockWidget(stack.area, dock);
        if (front)
            bench.window.tabifyDockWidget(front, dock);
        else
            front = dock;
        dock->setVisible(stack.open.contains(name));
    }
    if (!front)
        return;
    front->raise();
    if (stack.width > 0)
        bench.window.resizeDocks({front}, {stack.width}, Qt::Horizontal);
    if (stack.height > 0)
        bench.window.resizeDocks({front}, {stack.height}, Qt::Vertical);
}

void layOutByDefault(const Workbench& bench) {
    const QList<QDockWidget*> docks = docksOf(bench);
    for (QDockWidget* dock : docks) {
        dock->setFloating(false);
        bench.window.removeDockWidget(dock);
    }
    for (const Stack& stack : stacks)
        layOut(bench, stack);
    for (QDockWidget* dock : docks)
        if (bench.window.dockWidgetArea(dock) == Qt::NoDockWidgetArea)
            bench.window.addDockWidget(Qt::RightDockWidgetArea, dock);
}

/// The top area becomes the middle, and takes all the room that a larger window brings.
void makeRoomInTheMiddle(QMainWindow& window) {
    auto* centre = new QWidget;
    centre->setFixedHeight(0);
    window.setCentralWidget(centre);
    for (const Qt::Corner corner : {Qt::TopLeftCorner, Qt::BottomLeftCorner})
        window.setCorner(corner, Qt::LeftDockWidgetArea);
    for (const Qt::Corner corner : {Qt::TopRightCorner, Qt::BottomRightCorner})
        window.setCorner(corner, Qt::RightDockWidgetArea);
    window.setDockNestingEnabled(true);
}

/// The size that a dock is given while it is closed does not last, so the middle would leave it only a sliver.
void openTallEnough(const Workbench& bench, QDockWidget* dock) {
    const int height = stacks.back().height;
    QDockWidget* middle = bench.dock("viewportDock");
    if (dock->isHidden() || dock->isFloating() || dock->height() >= height ||
        bench.window.dockWidgetArea(dock) != Qt::BottomDockWidgetArea)
        return;
    bench.window.resizeDocks({middle, dock}, {middle->height() + dock->height() - height, height}, Qt::Vertical);
}

} // namespace

void installDockLayout(const Workbench& bench) {
    QMenu* menu = bench.menu("window");
    for (QDockWidget* dock : docksOf(bench)) {
        QAction* toggle = dock->toggleViewAction();
        toggle->setObjectName("window." + dock->objectName());
        QObject::connect(toggle, &QAction::triggered, dock, &QWidget::raise);
        QObject::connect(
            toggle, &QAction::toggled, dock, [bench, dock] { openTallEnough(bench, dock); }, Qt::QueuedConnection);
        menu->addAction(toggle);
    }
    menu->addSeparator();
    addCommand(menu, {"window.resetLayout", QCoreApplication::translate("Menus", "&Reset Layout")},
               [bench] { layOutByDefault(bench); });

    QMainWindow& window = bench.window;
    makeRoomInTheMiddle(window);
    const QSettings settings = userSettings();
    const QByteArray geometry = settings.value("window/geometry").toByteArray();
    if (!window.restoreGeometry(geometry))
        window.resize(QSize(1600, 950).boundedTo(window.screen()->availableSize() - QSize(8, 48)));
    layOutByDefault(bench);
    window.restoreState(settings.value("window/docks").toByteArray());
    // Again, as docks that are closed by now may have widened a small window.
    window.layout()->activate();
    window.restoreGeometry(geometry);
}

void saveDockLayout(const QMainWindow& window) {
    QSettings settings = userSettings();
    settings.setValue("window/geometry", window.saveGeometry());
    settings.setValue("window/docks", window.saveState());
}

} // namespace raystage
