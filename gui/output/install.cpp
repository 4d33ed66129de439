#include "gui/output/camera_choice.h"
#include "gui/output/device_menu.h"
#include "gui/output/queue_panel.h"
#include "gui/output/render_panel.h"
#include "gui/output/save_image.h"
#include "gui/output/variants_panel.h"
#include "gui/shell/file_flow.h"
#include "gui/viewport/viewport.h"

#include <QBoxLayout>
#include <QPushButton>

namespace raystage {
namespace {

void addRenderCommands(const Workbench& bench, FinalRender& render, Results& results) {
    QMenu* menu = bench.menu("render");
    QAction* start = addCommand(menu, {"render.start", RenderPanel::tr("&Render"), "F12", "render"}, [bench, &render] {
        bench.document.inTurn([bench, &render] { render.start(bench.document.scene()); });
    });
    QAction* cancel =
        addCommand(menu, {"render.cancel", RenderPanel::tr("&Cancel"), "Esc", "stop"}, [&render] { render.cancel(); });
    QAction* save = addCommand(menu, {"render.save", RenderPanel::tr("&Save Image…"), "Ctrl+E", "image"},
                               [bench, &results] { saveImage(&bench.window, bench.document, results); });
    addCommand(menu, {"render.show", RenderPanel::tr("Show or &Hide the Result"), "F11"}, [bench] {
        const bool isInFront = !bench.dock("renderDock")->visibleRegion().isEmpty();
        bringForward(bench.dock(isInFront ? "viewportDock" : "renderDock"));
    });
    const auto update = [=, &render, &results] {
        start->setEnabled(!render.isRunning());
        cancel->setEnabled(render.isRunning());
        save->setEnabled(!render.isRunning() && results.current());
    };
    keepUpToDate(menu, render, &FinalRender::changed, update);
    QObject::connect(&results, &Results::subjectChanged, menu, update);
}

void showResults(Document& document, FinalRender& render, Results& results) {
    QObject::connect(&render, &FinalRender::previewed, &results, &Results::preview);
    QObject::connect(&render, &FinalRender::finished, &results, [&](const FinishedRender& finished) {
        results.add(finished, true);
        emit document.warned(finished.rendering->result.warnings);
    });
    QObject::connect(&render, &FinalRender::changed, &results, [&] {
        if (!render.isRunning())
            results.preview({});
    });
    QObject::connect(&render, &FinalRender::failed, &document, &Document::failed);
    QObject::connect(&results, &Results::failed, &document, &Document::failed);
    keepUpToDate(&results, document, &Document::sceneChanged, [&] { results.follow(document.scene()); });
}

void guardPictures(FileFlow& files, const FinalRender& render, const RenderHistory& history) {
    files.warnOnClosing(
        [&render] { return render.isRunning() ? RenderPanel::tr("A render is under way.") : QString(); });
    files.warnOnClosing([&history] {
        const int count = history.unwrittenCount();
        if (count > 1)
            return RenderPanel::tr("%1 rendered pictures are not saved.").arg(count);
        return count == 1 ? RenderPanel::tr("A rendered picture is not saved.") : QString();
    });
}

/// The viewport gives way to a final render.
void shareTheTracer(const Workbench& bench, FinalRender* render, QDockWidget* renderDock) {
    QObject::connect(render, &FinalRender::changed, &bench.viewport,
                     [=] { bench.viewport.setPaused(Viewport::Pause::FinalRender, render->isRunning()); });
    QObject::connect(render, &FinalRender::started, renderDock, [renderDock] { bringForward(renderDock); });
    // An edit behind a finished picture would seem to do nothing. Settings for the next render leave it in front.
    const auto showEdit = [bench, render, settings = bench.document.scene().render()]() mutable {
        Entity before = std::exchange(settings, bench.document.scene().render());
        Entity after = settings;
        for (Entity* each : {&before, &after})
            each->assign(keys::variant::current, std::nullopt);
        if (before == after && bench.viewport.isPaused() && !render->isRunning())
            bench.dock("viewportDock")->raise();
    };
    QObject::connect(&bench.document, &Document::sceneChanged, &bench.viewport, showEdit);
}

void addVariantsDock(const Workbench& bench, VariantKeeper& variants) {
    QAction* useInAll = addCommand(
        bench.menu("render"), {"variants.useInAll", VariantsPanel::tr("Use Selection in All &Variants"), {}, "variant"},
        [&variants] { variants.useSelectionInAll(); });
    useInAll->setToolTip(
        VariantsPanel::tr("Give the selected objects their present materials and visibility in every variant"));
    const auto update = [bench, useInAll] {
        useInAll->setEnabled(!bench.document.selection().empty() && !bench.document.scene().all(Kind::Variant).empty());
    };
    keepUpToDate(useInAll, bench.document, &Document::selectionChanged, update);
    QObject::connect(&bench.document, &Document::sceneChanged, useInAll, update);

    auto* commands = new QWidget;
    auto* column = new QVBoxLayout(commands);
    column->setContentsMargins({});
    for (QAction* action : actionsNamed(bench.window, {"variants.useInAll", "queue.show"})) {
        auto* button = new QPushButton(action->icon(), action->iconText());
        button->setObjectName(action->objectName() + "Button");
        button->setToolTip(action->toolTip());
        QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
        keepUpToDate(button, *action, &QAction::enabledChanged, [=] { button->setEnabled(action->isEnabled()); });
        column->addWidget(button);
    }
    bench.addDock("variantsDock", VariantsPanel::tr("Variants"),
                  new VariantsPanel(bench.document, variants, makeCameraRow(bench), commands));
}

} // namespace

void installOutput(const Workbench& bench) {
    auto* render = new FinalRender(&bench.window);
    auto* results = new Results(&bench.window);
    auto* variants = new VariantKeeper(bench.document, &bench.window);
    addRenderCommands(bench, *render, *results);
    addDeviceMenu(bench);
    showResults(bench.document, *render, *results);
    guardPictures(bench.files, *render, results->history());
    bench.files.setSaveGate(std::bind_front(&VariantKeeper::whenSettled, variants));
    bench.files.setPrecaution(std::bind_front(&VariantKeeper::separation, variants));
    auto* panel = new RenderPanel(bench.document, *render, *results,
                                  actionsNamed(bench.window, {"render.start", "render.cancel", "render.save"}));
    shareTheTracer(bench, render, bench.addDock("renderDock", RenderPanel::tr("Final Render"), panel));
    bench.menu("render")->addSeparator();
    installQueue(bench, *variants, *results);
    bench.menu("render")->addSeparator();
    addCameraCommands(bench, bench.menu("render"));
    addVariantsDock(bench, *variants);
}

} // namespace raystage
