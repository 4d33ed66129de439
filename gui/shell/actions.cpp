#include "gui/shell/actions.h"

#include "gui/common/plain_text.h"
#include "gui/common/theme.h"
#include "gui/files/asset_commands.h"
#include "gui/files/model_dialog.h"
#include "gui/output/save_image.h"
#include "gui/viewport/new_nodes.h"

#include <QActionGroup>
#include <QApplication>
#include <QDockWidget>
#include <QMainWindow>
#include <QMenuBar>

namespace raystage {
namespace {

QString tr(const char* text) {
    return QCoreApplication::translate("Menus", text);
}

struct ActionSpec {
    QString name, text;
    QString shortcuts; ///< separated by "; "
    QString icon;
    QString buttonText; ///< if it is shorter than in the menu
};

QAction* add(QMenu* menu, const ActionSpec& spec, const std::function<void()>& run) {
    QAction* action = menu->addAction(spec.text);
    action->setObjectName(spec.name);
    if (!spec.icon.isEmpty())
        action->setIcon(iconNamed(spec.icon));
    if (!spec.shortcuts.isEmpty()) {
        action->setShortcuts(QKeySequence::listFromString(spec.shortcuts));
        action->setToolTip(action->toolTip() + " (" + action->shortcut().toString(QKeySequence::NativeText) + ")");
    }
    action->setIconText(spec.buttonText);
    QObject::connect(action, &QAction::triggered, menu, [run] {
        finishTyping();
        run();
    });
    return action;
}

/// Runs `update` now, and after each signal.
template <class Sender, class Signal>
void keepUpToDate(QObject* owner, Sender& sender, Signal signal, const std::function<void()>& update) {
    QObject::connect(&sender, signal, owner, update);
    update();
}

void addFileMenu(const Workbench& bench) {
    QMenu* menu = bench.window.menuBar()->addMenu(tr("&File"));
    add(menu, {"file.new", tr("&New"), "Ctrl+N"}, [bench] { bench.files.startNewScene(); });
    add(menu, {"file.open", tr("&Open…"), "Ctrl+O"}, [bench] { bench.files.chooseAndOpen(); });
    add(menu, {"file.save", tr("&Save"), "Ctrl+S"}, [bench] { bench.files.save(); });
    add(menu, {"file.saveAs", tr("Save &As…"), "Ctrl+Shift+S"}, [bench] { bench.files.saveAs(); });
    menu->addSeparator();
    const auto on = [bench](void (*command)(QWidget*, Document&)) {
        return [bench, command] { command(&bench.window, bench.document); };
    };
    add(menu, {"file.import", tr("&Import…"), "Ctrl+I"}, [bench] { bench.files.chooseAndImport(); });
    add(menu, {"file.importWithOptions", tr("Import &with Options…"), "Ctrl+Shift+I"},
        [bench] { bench.files.chooseAndImportWithOptions(); });
    add(menu, {"file.importReport", tr("Import Repor&t and Options…")}, on(showModelDialog));
    add(menu, {"file.reimport", tr("&Re-import"), "Ctrl+R"}, on(reimportChosen));
    QAction* relink = add(menu, {"file.relink", tr("Re&link Missing Files…")}, on(chooseAndRelink));
    AssetWatcher& assets = bench.document.assets();
    keepUpToDate(menu, assets, &AssetWatcher::changed,
                 [&assets, relink] { relink->setEnabled(!assets.missing().empty()); });
    menu->addSeparator();
    add(menu, {"file.export", tr("&Export…"), "Ctrl+Shift+E"}, on(chooseAndExport));
    add(menu, {"file.pack", tr("&Pack…")}, on(chooseAndPack));
    menu->addSeparator();
    add(menu, {"file.quit", tr("&Quit"), "Ctrl+Q"}, [bench] { bench.window.close(); });
}

void addEditMenu(const Workbench& bench) {
    QMenu* menu = bench.window.menuBar()->addMenu(tr("&Edit"));
    Document& document = bench.document;
    History& history = document.history();
    QAction* undo = add(menu, {"edit.undo", {}, "Ctrl+Z"}, [&history] { history.undo(); });
    QAction* redo = add(menu, {"edit.redo", {}, "Ctrl+Shift+Z; Ctrl+Y"}, [&history] { history.redo(); });
    keepUpToDate(menu, history, &History::changed, [&history, undo, redo] {
        undo->setText(tr("&Undo %1").arg(withoutMnemonics(history.undoText())).trimmed());
        redo->setText(tr("&Redo %1").arg(withoutMnemonics(history.redoText())).trimmed());
        undo->setEnabled(history.canUndo());
        redo->setEnabled(history.canRedo());
    });
    menu->addSeparator();
    QAction* rename = add(menu, {"edit.rename", tr("Re&name"), "F2"}, [bench] { bench.outliner.renameSelected(); });
    QAction* remove = add(menu, {"edit.delete", tr("&Delete"), "Del; X"}, [&document] { deleteSelection(document); });
    keepUpToDate(menu, document, &Document::selectionChanged, [&document, rename, remove] {
        rename->setEnabled(!document.selection().empty());
        remove->setEnabled(!document.selection().empty());
    });
    menu->addSeparator();
    add(menu, {"edit.selectAll", tr("Select &All"), "Ctrl+A"}, [&document] { selectAll(document); });
    add(menu, {"edit.selectNone", tr("Select N&one"), "Ctrl+Shift+A"}, [&document] { document.select({}); });
    menu->addSeparator();
    const auto showStage = [bench] {
        bench.viewport.setMode(Mode::Path);
        bench.viewport.navigator().showScene();
    };
    add(menu, {"edit.stage", tr("&Stage"), "Ctrl+T", "stage"}, [&document, showStage] {
        stageScene(document, showStage);
    })->setToolTip(tr("Ground the scene, light it with the studio, and frame it with a new camera (Ctrl+T)"));
}

void addAddMenu(const Workbench& bench) {
    QMenu* menu = bench.window.menuBar()->addMenu(tr("&Add"));
    for (const Family family : {Family::Shape, Family::Light, Family::Camera, Family::Group}) {
        menu->addSeparator();
        for (const KindInfo& info : allKinds()) {
            if (info.family != family || info.kind == Kind::Mesh)
                continue;
            add(menu, {"add." + toQt(info.key), toQt(labelOf(info.key)), {}, toQt(info.key)},
                [bench, kind = info.kind] {
                    Navigator& navigator = bench.viewport.navigator();
                    if (kind == Kind::Camera)
                        navigator.addCamera();
                    else
                        addNode(bench.document, kind, navigator.orbit(), bench.viewport.shown());
                });
        }
    }
}

void addViewMenu(const Workbench& bench) {
    QMenu* menu = bench.window.menuBar()->addMenu(tr("&View"));
    Viewport& viewport = bench.viewport;
    Navigator& navigator = viewport.navigator();
    auto* modes = new QActionGroup(menu);
    QAction* solid = modes->addAction(
        add(menu, {"view.solid", tr("&Solid"), "Z", "solid"}, [&viewport] { viewport.setMode(Mode::Solid); }));
    QAction* whitted = modes->addAction(add(menu, {"view.whitted", tr("&Whitted"), "Alt+Z", "whitted"},
                                            [&viewport] { viewport.setMode(Mode::Whitted); }));
    QAction* path = modes->addAction(add(menu, {"view.path", tr("&Path Traced"), "Shift+Z", "path", tr("Path")},
                                         [&viewport] { viewport.setMode(Mode::Path); }));
    QAction* guides = add(menu, {"view.guides", tr("&Grid, Lights and Cameras"), {}, "grid", tr("Guides")},
                          [&viewport] { viewport.setShowsGuides(!viewport.showsGuides()); });
    menu->addSeparator();
    add(menu, {"view.frameAll", tr("Frame &All"), "Home", "frame"}, [&navigator] { navigator.frameAll(); });
    QAction* frameSelected = add(menu, {"view.frameSelected", tr("&Frame Selected"), "F; Num+.; Num+,"},
                                 [&navigator] { navigator.frameSelected(); });
    QAction* camera = add(menu, {"view.camera", tr("Look Through &Camera"), "0", "camera", tr("Camera")},
                          [&navigator] { navigator.lookThroughCamera(!navigator.isInCamera()); });
    QAction* setCamera =
        add(menu, {"view.setCamera", tr("Set Camera from &View"), "Ctrl+Alt+0", "aim", tr("Set Camera")},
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

void addRenderMenu(const Workbench& bench) {
    QMenu* menu = bench.window.menuBar()->addMenu(tr("&Render"));
    FinalRender& render = bench.render;
    QAction* start = add(menu, {"render.start", tr("&Render"), "F12", "render"},
                         [bench] { bench.render.start(bench.document.scene()); });
    QAction* cancel = add(menu, {"render.cancel", tr("&Cancel"), "Esc", "stop"}, [&render] { render.cancel(); });
    QAction* save = add(menu, {"render.save", tr("&Save Image…"), "Ctrl+E", "image"}, [bench] {
        saveImage(&bench.window, bench.document, bench.render.last(), [bench](const std::filesystem::path& file) {
            bench.statusBar.announce(tr("Saved %1").arg(toQt(file.string())));
        });
    });
    keepUpToDate(menu, render, &FinalRender::changed, [=, &render] {
        start->setEnabled(!render.isRunning());
        cancel->setEnabled(render.isRunning());
        save->setEnabled(!render.isRunning() && render.last());
    });
}

void addWindowMenu(const Workbench& bench) {
    QMenu* menu = bench.window.menuBar()->addMenu(tr("&Window"));
    for (const QDockWidget* dock : bench.window.findChildren<QDockWidget*>())
        menu->addAction(dock->toggleViewAction());
}

} // namespace

void createMenus(const Workbench& bench) {
    addFileMenu(bench);
    addEditMenu(bench);
    addAddMenu(bench);
    addViewMenu(bench);
    addRenderMenu(bench);
    addWindowMenu(bench);
}

QList<QAction*> actionsNamed(const QWidget& window, const QStringList& names) {
    QList<QAction*> actions;
    for (const QString& name : names)
        actions << (name.isEmpty() ? nullptr : window.findChild<QAction*>(name));
    return actions;
}

void finishTyping() {
    if (QWidget* field = QApplication::focusWidget(); field && field->testAttribute(Qt::WA_InputMethodEnabled))
        field->clearFocus();
}

} // namespace raystage
