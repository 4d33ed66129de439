#include "gui/common/panel.h"
#include "gui/common/plain_text.h"
#include "gui/shell/workbench.h"
#include "gui/viewport/viewport.h"

#include <QActionGroup>
#include <QCoreApplication>
#include <QLabel>

namespace raystage {
namespace {

QString tr(const char* text) {
    return QCoreApplication::translate("Menus", text);
}

void addViewMenu(const Workbench& bench) {
    QMenu* menu = bench.menu("view");
    Viewport& viewport = bench.viewport;
    Navigator& navigator = viewport.navigator();
    auto* modes = new QActionGroup(menu);
    QAction* solid = modes->addAction(
        addCommand(menu, {"view.solid", tr("&Solid"), "Z", "solid"}, [&viewport] { viewport.setMode(Mode::Solid); }));
    QAction* whitted = modes->addAction(addCommand(menu, {"view.whitted", tr("&Whitted"), "Alt+Z", "whitted"},
                                                   [&viewport] { viewport.setMode(Mode::Whitted); }));
    QAction* path = modes->addAction(addCommand(menu, {"view.path", tr("&Path Traced"), "Shift+Z", "path", tr("Path")},
                                                [&viewport] { viewport.setMode(Mode::Path); }));
    QAction* guides = addCommand(menu, {"view.guides", tr("&Grid, Lights and Cameras"), {}, "grid", tr("Guides")},
                                 [&viewport] { viewport.setShowsGuides(!viewport.showsGuides()); });
    menu->addSeparator();
    addCommand(menu, {"view.frameAll", tr("Frame &All"), "Home", "frame"}, [&navigator] { navigator.frameAll(); });
    QAction* frameSelected = addCommand(menu, {"view.frameSelected", tr("&Frame Selected"), "F; Num+.; Num+,"},
                                        [&navigator] { navigator.frameSelected(); });
    QAction* camera = addCommand(menu, {"view.camera", tr("Look Through &Camera"), "0", "camera", tr("Camera")},
                                 [&navigator] { navigator.lookThroughCamera(!navigator.isInCamera()); });
    QAction* setCamera =
        addCommand(menu, {"view.setCamera", tr("Set Camera from &View"), "Ctrl+Alt+0", "aim", tr("Set Camera")},
                   [&navigator] { navigator.setCameraFromView(); });
    for (QAction* toggle : {solid, whitted, path, guides, camera})
        toggle->setCheckable(true);
    const auto update = [=, &viewport, &navigator] {
        (viewport.mode() == Mode::Solid ? solid : (viewport.mode() == Mode::Path ? path : whitted))->setChecked(true);
        guides->setChecked(viewport.showsGuides());
        camera->setEnabled(activeCamera(bench.document.scene()));
        camera->setChecked(navigator.isInCamera());
        setCamera->setEnabled(!navigator.isInCamera());
        frameSelected->setEnabled(!bench.document.selection().empty());
    };
    keepUpToDate(menu, viewport, &Viewport::changed, update);
    keepUpToDate(menu, navigator, &Navigator::changed, update);
    keepUpToDate(menu, bench.document, &Document::selectionChanged, update);
}

QWidget* makeViewportPanel(const QWidget& window, Viewport* viewport) {
    auto* panel = new QWidget;
    QLabel* status = makePlainLabel("viewportStatus");
    layOutPanel(*panel,
                actionsNamed(window, {"view.solid", "view.whitted", "view.path", "view.guides", "", "view.frameAll",
                                      "view.camera", "view.setCamera", "", "edit.stage", "render.start"}),
                {status}, viewport);
    QObject::connect(viewport, &Viewport::changed, status, [=] { status->setText(viewport->status()); });
    return panel;
}

} // namespace

void installViewports(const Workbench& bench) {
    addViewMenu(bench);
    Viewport* viewport = &bench.viewport;
    QDockWidget* dock = bench.addDock("viewportDock", tr("Viewport"), makeViewportPanel(bench.window, viewport));
    QObject::connect(dock, &QDockWidget::visibilityChanged, viewport,
                     [viewport](bool isVisible) { viewport->setPaused(Viewport::Pause::Hidden, !isVisible); });
}

} // namespace raystage
