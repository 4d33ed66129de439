#include "gui/common/plain_text.h"
#include "gui/common/theme.h"
#include "gui/document/clipboard.h"
#include "gui/document/commands.h"
#include "gui/outliner/object_commands.h"
#include "gui/outliner/outliner.h"
#include "gui/shell/workbench.h"
#include "gui/viewport/viewport.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>

namespace raystage {
namespace {

void addEditMenu(const Workbench& bench) {
    QMenu* menu = bench.menu("edit");
    Document& document = bench.document;
    History& history = document.history();
    QAction* undo = addCommand(menu, {"edit.undo", {}, "Ctrl+Z"}, [&] { document.inTurn([&] { history.undo(); }); });
    QAction* redo =
        addCommand(menu, {"edit.redo", {}, "Ctrl+Shift+Z; Ctrl+Y"}, [&] { document.inTurn([&] { history.redo(); }); });
    const auto update = [&history, &jobs = document.jobs(), undo, redo] {
        undo->setText(QObject::tr("&Undo %1").arg(withoutMnemonics(history.undoText())).trimmed());
        redo->setText(QObject::tr("&Redo %1").arg(withoutMnemonics(history.redoText())).trimmed());
        undo->setEnabled(history.canUndo() || jobs.isEditing());
        redo->setEnabled(history.canRedo() || jobs.isEditing());
    };
    keepUpToDate(menu, history, &History::changed, update);
    QObject::connect(&document.jobs(), &JobQueue::changed, menu, update);
    menu->addSeparator();
    QList<QAction*> actions{
        addCommand(menu, {"edit.cut", QObject::tr("Cu&t"), "Ctrl+X"}, [&document] { cutSelection(document); }),
        addCommand(menu, {"edit.copy", QObject::tr("&Copy"), "Ctrl+C"}, [&document] { copySelection(document); })};
    addCommand(menu, {"edit.paste", QObject::tr("&Paste"), "Ctrl+V"}, [&document] { pasteNodes(document); });
    actions << addCommand(menu, {"edit.delete", QObject::tr("&Delete"), "Del; X"},
                          [&document] { deleteSelection(document); });
    actions << addCommand(menu, {"edit.rename", QObject::tr("Re&name"), "F2"}, [bench] {
        bringForward(bench.dock("outlinerDock"));
        bench.document.inTurn([bench] { bench.outliner.renameSelected(); });
    });
    requireSelection(document, actions);
    menu->addSeparator();
    addCommand(menu, {"edit.find", QObject::tr("&Find Objects"), "Ctrl+F", "find"}, [bench] {
        bringForward(bench.dock("outlinerDock"));
        bench.dock("outlinerDock")->activateWindow();
        bench.window.findChild<QLineEdit*>("outlinerSearch")->setFocus(Qt::ShortcutFocusReason);
    });
    addCommand(menu, {"edit.selectAll", QObject::tr("Select &All"), "A; Ctrl+A"}, [&document] { selectAll(document); });
    addCommand(menu, {"edit.selectNone", QObject::tr("Select N&one"), "Ctrl+Shift+A"},
               [&document] { document.inTurn([&document] { document.select({}); }); });
    menu->addSeparator();
    const auto showStage = [bench] {
        bench.viewport.setMode(bench.document.scene().render().get(keys::render::mode));
        bench.viewport.navigator().showScene();
    };
    addCommand(menu, {"edit.stage", QObject::tr("&Stage"), "Ctrl+T", "stage"}, [&document, showStage] {
        stageScene(document, showStage);
    })->setToolTip(QObject::tr("Ground the scene, light it with the studio, and frame it with a camera (Ctrl+T)"));
}

/// Escape clears it, and Enter selects what it found.
class SearchBox : public QLineEdit {
protected:
    bool event(QEvent* event) override {
        const bool isKey = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
        if (!isKey || static_cast<QKeyEvent*>(event)->key() != Qt::Key_Escape || text().isEmpty())
            return QLineEdit::event(event);
        if (event->type() == QEvent::KeyPress)
            clear();
        event->accept();
        return true;
    }
};

QWidget* makeOutlinerPanel(Document& document, Outliner& outliner) {
    auto* model = outliner.findChild<OutlinerModel*>();
    auto* search = new SearchBox;
    search->setObjectName("outlinerSearch");
    search->setPlaceholderText(QObject::tr("Search"));
    search->setClearButtonEnabled(true);
    search->addAction(iconNamed("find"), QLineEdit::LeadingPosition);
    QLabel* count = makePlainLabel("outlinerMatches");
    count->setForegroundRole(QPalette::PlaceholderText);
    count->setIndent(4);
    QObject::connect(search, &QLineEdit::textChanged, model, &OutlinerModel::search);
    QObject::connect(search, &QLineEdit::returnPressed, model, [model, &outliner] {
        model->selectMatches();
        outliner.setFocus();
    });
    QObject::connect(&document, &Document::replaced, search, &QLineEdit::clear);
    QObject::connect(model, &OutlinerModel::updated, count, [model, count] {
        const FoundNodes* found = model->found();
        count->setVisible(found);
        if (found)
            count->setText(found->count > found->listed
                               ? QObject::tr("The first %L1 of %L2 found").arg(found->listed).arg(found->count)
                               : QObject::tr("%L1 found").arg(found->count));
    });
    auto* layout = new QVBoxLayout(new QWidget);
    layout->setContentsMargins(0, 2, 0, 0);
    layout->setSpacing(2);
    layout->addWidget(search);
    layout->addWidget(&outliner);
    layout->addWidget(count);
    count->hide();
    return layout->parentWidget();
}

} // namespace

void installOutliner(const Workbench& bench) {
    addEditMenu(bench);
    addObjectMenu(bench);
    bench.addDock("outlinerDock", QObject::tr("Outliner"), makeOutlinerPanel(bench.document, bench.outliner));
}

} // namespace raystage
