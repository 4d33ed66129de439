#include "gui/shell/main_window.h"

#include "gui/common/panel.h"
#include "gui/common/plain_text.h"
#include "gui/files/asset_commands.h"
#include "gui/files/recovery_bar.h"
#include "gui/output/render_panel.h"
#include "gui/properties/property_editor.h"
#include "gui/shell/actions.h"
#include "gui/shell/file_drop.h"

#include <QCloseEvent>
#include <QDockWidget>
#include <QLabel>
#include <QPlainTextEdit>
#include <QScreen>

namespace raystage {
namespace {

void bringForward(QDockWidget* dock) {
    dock->show();
    dock->raise();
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

void showImport(const Workbench& bench, const Imported& what) {
    if (what.groups.size() == 1 && bench.document.scene().childrenOf(what.groups.front()).size() <= 50)
        bench.outliner.expandNode(what.groups.front());
    if (what.isStaged) {
        bench.viewport.setMode(Mode::Path);
        bench.viewport.navigator().showScene();
    } else {
        bench.document.select(what.groups);
        bench.viewport.navigator().frameAll();
    }
}

/// The viewport gives way to a final render, and rests while nobody can see it.
void shareTheTracer(const Workbench& bench, QDockWidget* viewportDock, QDockWidget* renderDock) {
    Viewport* viewport = &bench.viewport;
    QObject::connect(viewportDock, &QDockWidget::visibilityChanged, viewport,
                     [viewport](bool isVisible) { viewport->setPaused(Viewport::Pause::Hidden, !isVisible); });
    QObject::connect(&bench.render, &FinalRender::changed, viewport,
                     [bench] { bench.viewport.setPaused(Viewport::Pause::FinalRender, bench.render.isRunning()); });
    QObject::connect(&bench.render, &FinalRender::started, renderDock, [renderDock] { bringForward(renderDock); });
    QObject::connect(&bench.document, &Document::sceneChanged, &bench.render,
                     [bench] { bench.render.follow(bench.document.scene()); });
    // An edit behind a finished picture would seem to do nothing. Settings for the next render leave it in front.
    const auto showEdit = [bench, viewportDock, settings = bench.document.scene().render()]() mutable {
        const Entity before = std::exchange(settings, bench.document.scene().render());
        if (before == settings && bench.viewport.isPaused() && !bench.render.isRunning())
            viewportDock->raise();
    };
    QObject::connect(&bench.document, &Document::sceneChanged, viewportDock, showEdit);
    QObject::connect(&bench.files, &FileFlow::imported, viewportDock, [viewportDock] { bringForward(viewportDock); });
    QObject::connect(&bench.document, &Document::replaced, viewportDock,
                     [viewportDock] { bringForward(viewportDock); });
}

} // namespace

MainWindow::MainWindow(Document& document) : document_(document), files_(document, this), autosave_(document) {
    auto* viewport = new Viewport(document);
    auto* outliner = new Outliner(document);
    auto* properties = new PropertyEditor(document);
    auto* log = new QPlainTextEdit;
    log->setObjectName("log");
    log->setReadOnly(true);
    log->setPlaceholderText(tr("Warnings about imports and renders appear here."));
    auto* status = new StatusBar(document, log);
    setStatusBar(status);

    setDockNestingEnabled(true);
    QDockWidget* viewportDock = addDock("viewportDock", tr("Viewport"), nullptr, Qt::LeftDockWidgetArea);
    QDockWidget* renderDock = addDock("renderDock", tr("Final Render"), nullptr, Qt::LeftDockWidgetArea);
    QDockWidget* outlinerDock = addDock("outlinerDock", tr("Outliner"), outliner, Qt::RightDockWidgetArea);
    QDockWidget* propertiesDock = addDock("propertiesDock", tr("Properties"), properties, Qt::RightDockWidgetArea);
    QDockWidget* logDock = addDock("logDock", tr("Warnings"), log, Qt::BottomDockWidgetArea);
    logDock->hide();

    const Workbench bench{*this, document, files_, render_, *viewport, *outliner, *status};
    createMenus(bench);
    viewportDock->setWidget(makeViewportPanel(*this, viewport));
    renderDock->setWidget(
        new RenderPanel(render_, actionsNamed(*this, {"render.start", "render.cancel", "render.save"})));
    outliner->addActions(actionsNamed(*this, {"edit.rename", "edit.delete", "view.frameSelected", "file.reimport"}));
    outliner->setContextMenuPolicy(Qt::ActionsContextMenu);

    tabifyDockWidget(viewportDock, renderDock);
    viewportDock->raise();
    resize(QSize(1600, 950).boundedTo(screen()->availableSize() - QSize(8, 48)));
    resizeDocks({viewportDock, propertiesDock}, {width() - 360, 360}, Qt::Horizontal);
    resizeDocks({outlinerDock, propertiesDock}, {1, 2}, Qt::Vertical);
    viewport->setFocus();

    shareTheTracer(bench, viewportDock, renderDock);
    acceptFileDrops(*this, [this](const Paths& files) { openOrImport(files); });
    connect(&files_, &FileFlow::imported, this, [bench](const Imported& what) { showImport(bench, what); });
    connect(viewport, &Viewport::changed, properties,
            [=] { properties->setWorkingScale(viewport->navigator().orbit().halfHeight()); });
    connect(status, &StatusBar::logWanted, logDock, [logDock] { bringForward(logDock); });
    connect(status, &StatusBar::relinkWanted, this, [this] { chooseAndRelink(this, document_); });
    connect(&document.assets(), &AssetWatcher::modelChanged, this,
            [this](Id group) { reimportChanged(document_, group); });
    connect(&render_, &FinalRender::failed, &document, &Document::failed);
    connect(&render_, &FinalRender::warned, &document, &Document::warned);
    connect(&document, &Document::failed, this, [this](const QString& message) { showFailure(this, message); });
    connect(&document, &Document::sceneChanged, this, &MainWindow::showTitle);
    connect(&document, &Document::saved, this, &MainWindow::showTitle);
    showTitle();
    offerRecovery();
}

void MainWindow::offerRecovery() {
    auto* bar = new RecoveryBar(this);
    addToolBar(bar);
    connect(bar, &RecoveryBar::recoveryWanted, this, [this, bar](const std::shared_ptr<RecoverySlot>& slot) {
        files_.recover(slot, [this, bar, slot] {
            autosave_.adopt(slot);
            bar->withdraw(slot);
        });
    });
}

MainWindow::~MainWindow() {
    // Jobs would report to this window, and docks look at its members while they are hidden.
    document_.jobs().cancel();
    qDeleteAll(findChildren<QDockWidget*>());
}

QDockWidget* MainWindow::addDock(const QString& name, const QString& title, QWidget* content, Qt::DockWidgetArea area) {
    auto* dock = new QDockWidget(title, this);
    dock->setObjectName(name);
    dock->setWidget(content);
    addDockWidget(area, dock);
    return dock;
}

void MainWindow::showTitle() {
    // Doubling keeps Qt from reading it as the place of the modified mark.
    setWindowTitle(document_.title().replace("[*]", "[*][*]") + "[*] – Raystage");
    setWindowModified(document_.isModified());
}

void MainWindow::closeEvent(QCloseEvent* event) {
    finishTyping();
    event->setAccepted(mayClose_ || files_.isSettled());
    if (event->isAccepted())
        autosave_.finish();
    else
        files_.whenSafeToDiscard([this] {
            mayClose_ = true;
            close();
        });
}

} // namespace raystage
