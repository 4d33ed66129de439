#include "gui/common/plain_text.h"
#include "gui/output/render_panel.h"
#include "gui/output/save_image.h"
#include "gui/shell/workbench.h"
#include "gui/viewport/viewport.h"

#include <QCoreApplication>

namespace raystage {
namespace {

QString tr(const char* text) {
    return QCoreApplication::translate("Menus", text);
}

void addRenderMenu(const Workbench& bench, FinalRender& render) {
    QMenu* menu = bench.menu("render");
    QAction* start = addCommand(menu, {"render.start", tr("&Render"), "F12", "render"},
                                [bench, &render] { render.start(bench.document.scene()); });
    QAction* cancel = addCommand(menu, {"render.cancel", tr("&Cancel"), "Esc", "stop"}, [&render] { render.cancel(); });
    QAction* save = addCommand(menu, {"render.save", tr("&Save Image…"), "Ctrl+E", "image"}, [bench, &render] {
        saveImage(&bench.window, bench.document, render.last(), [bench](const std::filesystem::path& file) {
            emit bench.document.announced(tr("Saved %1").arg(toQt(file.string())));
        });
    });
    keepUpToDate(menu, render, &FinalRender::changed, [=, &render] {
        start->setEnabled(!render.isRunning());
        cancel->setEnabled(render.isRunning());
        save->setEnabled(!render.isRunning() && render.last());
    });
}

/// The viewport gives way to a final render.
void shareTheTracer(const Workbench& bench, FinalRender* render, QDockWidget* renderDock) {
    QObject::connect(render, &FinalRender::changed, &bench.viewport,
                     [=] { bench.viewport.setPaused(Viewport::Pause::FinalRender, render->isRunning()); });
    QObject::connect(render, &FinalRender::started, renderDock, [renderDock] { bringForward(renderDock); });
    QObject::connect(&bench.document, &Document::sceneChanged, render, [=] { render->follow(bench.document.scene()); });
    // An edit behind a finished picture would seem to do nothing. Settings for the next render leave it in front.
    const auto showEdit = [bench, render, settings = bench.document.scene().render()]() mutable {
        const Entity before = std::exchange(settings, bench.document.scene().render());
        if (before == settings && bench.viewport.isPaused() && !render->isRunning())
            bench.dock("viewportDock")->raise();
    };
    QObject::connect(&bench.document, &Document::sceneChanged, &bench.viewport, showEdit);
}

} // namespace

void installOutput(const Workbench& bench) {
    auto* render = new FinalRender;
    render->setParent(&bench.window);
    addRenderMenu(bench, *render);
    auto* panel =
        new RenderPanel(*render, actionsNamed(bench.window, {"render.start", "render.cancel", "render.save"}));
    shareTheTracer(bench, render, bench.addDock("renderDock", tr("Final Render"), panel));
    QObject::connect(render, &FinalRender::failed, &bench.document, &Document::failed);
    QObject::connect(render, &FinalRender::warned, &bench.document, &Document::warned);
}

} // namespace raystage
