#include "gui/shell/main_window.h"

#include "gui/common/plain_text.h"
#include "gui/files/asset_commands.h"
#include "gui/files/recovery_bar.h"
#include "gui/outliner/outliner.h"
#include "gui/properties/property_editor.h"
#include "gui/shell/dock_layout.h"
#include "gui/shell/file_drop.h"
#include "gui/shell/installers.h"
#include "gui/shell/menus.h"
#include "gui/shell/status_bar.h"
#include "gui/shell/workbench.h"
#include "gui/viewport/viewport.h"

#include <QCloseEvent>
#include <QDockWidget>
#include <QMenuBar>

namespace raystage {
namespace {

void showImport(const Workbench& bench, const Imported& what) {
    if (what.groups.size() == 1 && bench.document.scene().childrenOf(what.groups.front()).size() <= 50)
        bench.outliner.expandNode(what.groups.front());
    if (what.isStaged) {
        bench.viewport.setMode(Mode::Path);
        bench.viewport.navigator().showScene();
    } else {
        bench.document.select(what.groups);
        if (!bench.viewport.navigator().isCameraLocked()) // framing would move it
            bench.viewport.navigator().frameAll();
    }
}

void addOutlinerMenu(const Workbench& bench) {
    for (QAction* action :
         actionsNamed(bench.window, {"edit.rename", "edit.cut", "edit.copy", "edit.paste", "edit.delete", "",
                                     "object.duplicate", "object.duplicateLinked", "object.group", "object.ungroup",
                                     "object.splitByMaterial", "object.splitLoose", "", "object.hide", "object.showAll",
                                     "object.isolate", "", "view.frameSelected", "file.reimport"})) {
        if (action)
            bench.outliner.addAction(action);
        else
            bench.outliner.addAction(QString())->setSeparator(true);
    }
    bench.outliner.setContextMenuPolicy(Qt::ActionsContextMenu);
}

} // namespace

MainWindow::MainWindow(Document& document)
    : document_(document), files_(document, this), autosave_(document, [this] { return files_.precaution(); }) {
    auto* viewport = new Viewport(document);
    auto* outliner = new Outliner(document);
    auto* properties = new PropertyEditor(document);
    auto* status = new StatusBar(document);
    setStatusBar(status);

    addMenus(*menuBar());
    const Workbench bench{*this, document, files_, *viewport, *outliner};
    bench.addDock("propertiesDock", tr("Properties"), properties);
    for (const auto install :
         {installFileCommands, installOutliner, installOutput, installPlugins, installViewports, installLibrary,
          installBridge, installStartPage, installHistory, installMessageLog, installHelpCommands})
        install(bench);
    QDockWidget *viewportDock = bench.dock("viewportDock"), *logDock = bench.dock("logDock");
    installDockLayout(bench);
    addOutlinerMenu(bench);
    viewportDock->raise();
    viewport->setFocus();

    connect(&files_, &FileFlow::imported, viewportDock, [viewportDock] { bringForward(viewportDock); });
    connect(&document, &Document::replaced, viewportDock, [viewportDock] { bringForward(viewportDock); });
    acceptFileDrops(*this, [this](const Paths& files) { openOrImport(files); });
    connect(&files_, &FileFlow::imported, this, [bench](const Imported& what) { showImport(bench, what); });
    connect(viewport, &Viewport::changed, properties,
            [=] { properties->setWorkingScale(viewport->navigator().orbit().halfHeight()); });
    connect(status, &StatusBar::logWanted, logDock, [logDock] { bringForward(logDock); });
    connect(status, &StatusBar::relinkWanted, this, [this] { chooseAndRelink(this, document_); });
    connect(&document.assets(), &AssetWatcher::modelChanged, this,
            [this](Id group) { reimportChanged(document_, group); });
    connect(&document, &Document::failed, this, [this](const QString& message) { showFailure(this, message); });
    connect(&document, &Document::sceneChanged, this, &MainWindow::showTitle);
    connect(&document, &Document::saved, this, &MainWindow::showTitle);
    showTitle();
    offerRecovery();
}

void MainWindow::showStartPage() {
    bringForward(findChild<QDockWidget*>("startDock"));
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

void MainWindow::showTitle() {
    // Doubling keeps Qt from reading it as the place of the modified mark.
    setWindowTitle(document_.title().replace("[*]", "[*][*]") + "[*] – Raystage");
    setWindowModified(document_.isModified());
}

/// Nothing is stopped or dropped until the last question has been answered.
void MainWindow::askAndClose(const QStringList& losses) {
    const auto settleScene = [this](auto...) {
        files_.whenSafeToDiscard([this] {
            mayClose_ = true;
            close();
        });
    };
    if (losses.isEmpty())
        return settleScene();
    ask(this, losses.join(' ') + " " + tr("Close all the same?"), QMessageBox::Yes, settleScene,
        {{QMessageBox::Yes, tr("Close")}});
}

void MainWindow::closeEvent(QCloseEvent* event) {
    finishTyping();
    const QStringList losses = files_.closingLosses();
    event->setAccepted(mayClose_ || (files_.isSettled() && losses.isEmpty()));
    if (!event->isAccepted())
        return askAndClose(losses);
    saveDockLayout(*this);
    autosave_.finish();
}

} // namespace raystage
