#include "gui/viewport/input/interaction.h"
#include "gui/viewport/inspector/brdf_panel.h"
#include "gui/viewport/inspector/ray_inspector.h"
#include "gui/viewport/saved_view.h"
#include "gui/viewport/view_commands.h"
#include "gui/viewport/viewport_panel.h"
#include "gui/viewport/viewports.h"

namespace raystage {
namespace {

void showContextMenu(const Workbench& bench, Viewport& viewport, QPoint onScreen) {
    auto* menu = new QMenu(&viewport);
    menu->setObjectName("viewportMenu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addMenu(bench.menu("add"));
    for (QAction* action : actionsNamed(bench.window, {"view.frameAll", "view.frameSelected", "edit.delete", ""}) +
                               bench.menu("object")->actions()) {
        if (!action || action->isSeparator())
            menu->addSeparator();
        else if (action->isEnabled())
            menu->addAction(action);
    }
    menu->popup(onScreen);
}

void moveIntoDock(const Workbench& bench, Viewports& viewports, Viewport& viewport, QDockWidget* dock) {
    layOutViewportPanel(*dock->widget(), bench, viewports, viewport);
    viewport.addActions(actionsNamed(bench.window, {"view.pause"}));
    QObject::connect(dock, &QDockWidget::visibilityChanged, &viewport,
                     [&viewport](bool isVisible) { viewport.setPaused(Viewport::Pause::Hidden, !isVisible); });
    QObject::connect(&viewport.interaction(), &Interaction::menuWanted, &viewport,
                     [bench, &viewport](QPoint onScreen) { showContextMenu(bench, viewport, onScreen); });
    QObject::connect(&viewport.interaction(), &Interaction::pixelPicked, &viewport,
                     [bench, &viewport](QPointF position) {
                         QDockWidget* rayDock = bench.dock("rayDock");
                         static_cast<RayInspector*>(rayDock->widget())->pick(viewport, position);
                         bringForward(rayDock);
                     });
}

/// It holds a tracer's memory, so it is made when its dock is first shown.
void makeSecondViewport(const Workbench& bench, Viewports& viewports, QDockWidget* dock) {
    auto* second = new Viewport(bench.document);
    second->setObjectName("secondViewport");
    Viewport& first = bench.viewport;
    viewports.add(*second);
    moveIntoDock(bench, viewports, *second, dock);
    keepUpToDate(second, first, &Viewport::changed, [second, &first] {
        second->setPaused(Viewport::Pause::FinalRender, first.isPausedFor(Viewport::Pause::FinalRender));
    });
    // It starts as a free view to arrange things in, while the first shows the picture.
    second->navigator().move([&](Orbit& orbit) { orbit = first.navigator().orbit(); });
    // Once the window has laid the dock out. Qt gives a dock that was never open the least width that it can have.
    QTimer::singleShot(0, second, [bench, dock] {
        QDockWidget* firstDock = bench.dock("viewportDock");
        if (dock->width() <= dock->minimumSizeHint().width()) {
            const int half = (firstDock->width() + dock->width()) / 2;
            bench.window.resizeDocks({firstDock, dock}, {half, half}, Qt::Horizontal);
        }
    });
}

} // namespace

void installViewports(const Workbench& bench) {
    auto* viewports = new Viewports(bench.viewport, &bench.window);
    addViewCommands(bench, *viewports);
    keepViewWithScene(bench.viewport);
    moveIntoDock(bench, *viewports, bench.viewport,
                 bench.addDock("viewportDock", Viewports::tr("Viewport"), new QWidget));
    QDockWidget* secondDock = bench.addDock("secondViewportDock", Viewports::tr("Second Viewport"), new QWidget);
    QObject::connect(secondDock, &QDockWidget::visibilityChanged, viewports, [=](bool isVisible) {
        if (isVisible && !secondDock->widget()->layout())
            makeSecondViewport(bench, *viewports, secondDock);
    });
    bench.addDock("rayDock", Viewports::tr("Rays"),
                  new RayInspector(*viewports, bench.window.findChild<QAction*>("tool.inspect")));
    bench.addDock("brdfDock", Viewports::tr("BRDF"), new BrdfPanel(*viewports));
}

} // namespace raystage
