#include "gui/common/plain_text.h"
#include "gui/document/commands.h"
#include "gui/outliner/outliner.h"
#include "gui/shell/workbench.h"
#include "gui/viewport/viewport.h"

#include <QCoreApplication>

namespace raystage {
namespace {

QString tr(const char* text) {
    return QCoreApplication::translate("Menus", text);
}

void addEditMenu(const Workbench& bench) {
    QMenu* menu = bench.menu("edit");
    Document& document = bench.document;
    History& history = document.history();
    QAction* undo = addCommand(menu, {"edit.undo", {}, "Ctrl+Z"}, [&history] { history.undo(); });
    QAction* redo = addCommand(menu, {"edit.redo", {}, "Ctrl+Shift+Z; Ctrl+Y"}, [&history] { history.redo(); });
    keepUpToDate(menu, history, &History::changed, [&history, undo, redo] {
        undo->setText(tr("&Undo %1").arg(withoutMnemonics(history.undoText())).trimmed());
        redo->setText(tr("&Redo %1").arg(withoutMnemonics(history.redoText())).trimmed());
        undo->setEnabled(history.canUndo());
        redo->setEnabled(history.canRedo());
    });
    menu->addSeparator();
    QAction* rename =
        addCommand(menu, {"edit.rename", tr("Re&name"), "F2"}, [bench] { bench.outliner.renameSelected(); });
    QAction* remove =
        addCommand(menu, {"edit.delete", tr("&Delete"), "Del; X"}, [&document] { deleteSelection(document); });
    keepUpToDate(menu, document, &Document::selectionChanged, [&document, rename, remove] {
        rename->setEnabled(!document.selection().empty());
        remove->setEnabled(!document.selection().empty());
    });
    menu->addSeparator();
    addCommand(menu, {"edit.selectAll", tr("Select &All"), "Ctrl+A"}, [&document] { selectAll(document); });
    addCommand(menu, {"edit.selectNone", tr("Select N&one"), "Ctrl+Shift+A"}, [&document] { document.select({}); });
    menu->addSeparator();
    const auto showStage = [bench] {
        bench.viewport.setMode(Mode::Path);
        bench.viewport.navigator().showScene();
    };
    addCommand(menu, {"edit.stage", tr("&Stage"), "Ctrl+T", "stage"}, [&document, showStage] {
        stageScene(document, showStage);
    })->setToolTip(tr("Ground the scene, light it with the studio, and frame it with a new camera (Ctrl+T)"));
}

} // namespace

void installOutliner(const Workbench& bench) {
    addEditMenu(bench);
    bench.addDock("outlinerDock", tr("Outliner"), &bench.outliner);
}

} // namespace raystage
