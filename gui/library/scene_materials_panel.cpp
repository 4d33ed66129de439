#include "gui/library/scene_materials_panel.h"

#include "gui/common/actions.h"
#include "gui/common/theme.h"
#include "gui/library/library.h"
#include "gui/library/material_commands.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QPushButton>
#include <QToolButton>

namespace raystage {

SceneMaterialsPanel::SceneMaterialsPanel(Document& document, Thumbnails& thumbnails, Library& library)
    : SceneMaterialList(document, thumbnails, "sceneMaterials"), document_(document), thumbnails_(thumbnails),
      library_(library) {
    QMenu* menu = makeMenu();
    auto* more = new QToolButton;
    more->setObjectName("materialCommands");
    more->setIcon(iconNamed("library_more"));
    more->setToolTip(tr("Make Unique, Replace Everywhere and other commands"));
    more->setAutoRaise(true);
    more->setPopupMode(QToolButton::InstantPopup);
    more->setMenu(menu);
    addBesideSearch(more);

    view().setSelectionMode(QAbstractItemView::ExtendedSelection);
    view().setContextMenuPolicy(Qt::CustomContextMenu);
    connect(&view(), &QWidget::customContextMenuRequested, menu,
            [this, menu](QPoint position) { menu->popup(view().viewport()->mapToGlobal(position)); });
    connect(&view(), &TileView::chosen, this,
            [this](int row) { applyToSelection(document_, presetOf(model().materialAt(row))); });
    connect(&view(), &TileView::deleteWanted, this, &SceneMaterialsPanel::deleteSelected);
}

QMenu* SceneMaterialsPanel::makeMenu() {
    auto* menu = new QMenu(this);
    menu->setToolTipsVisible(true);
    QList<QAction*> needSelection;
    const auto add = [&](const ActionSpec& spec, const QString& tip, const std::function<void()>& run) {
        needSelection << addCommand(menu, spec, run);
        needSelection.back()->setToolTip(tip);
    };
    const auto first = [this] { return view().selectionModel()->selection().front().topLeft(); };
    add({"material.assign", tr("&Apply to Selection")}, tr("Gives the material to the selected objects"),
        [this, first] { emit view().chosen(first().row()); });
    add({"material.selectUsers", tr("&Select Users")}, tr("Selects the objects that use the material"),
        [this] { selectUsers(document_, selectedMaterials()); });
    menu->addSeparator();
    add({"material.makeUnique", tr("Make &Unique")},
        tr("Gives each selected object that shares the material its own copy"),
        [this] { makeUniqueInSelection(document_, selectedMaterials()); });
    add({"material.replace", tr("Replace &Everywhere…")},
        tr("Puts another material in its place, in objects and variants. Dropping one on its row does the same."),
        [this] { chooseReplacement(); });
    add({"material.save", tr("Save to &Library")}, tr("Keeps a copy, with its textures, for other scenes"), [this] {
        for (const QModelIndex& index : view().selectionModel()->selectedIndexes())
            library_.save(model().materialAt(index.row()));
    });
    menu->addSeparator();
    add({"material.rename", tr("Re&name Material") + "\tF2"}, {}, [this, first] { view().edit(first()); });
    add({"material.delete", tr("&Delete Material") + "\tDel"}, tr("Its users turn plain grey"),
        [this] { deleteSelected(); });
    addCommand(menu, {"material.removeUnused", tr("&Remove Unused Materials")}, [this] { removeUnused(document_); });

    const auto enable = [this, needSelection] {
        for (QAction* action : needSelection)
            action->setEnabled(view().selectionModel()->hasSelection());
    };
    keepUpToDate(this, *view().selectionModel(), &QItemSelectionModel::selectionChanged, enable);
    connect(&model(), &QAbstractItemModel::modelReset, this, enable);
    return menu;
}

void SceneMaterialsPanel::chooseReplacement() {
    auto* dialog = new QDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Replace Everywhere With"));
    auto* list = new SceneMaterialList(document_, thumbnails_, "replacement");
    list->view().setDragEnabled(false);
    list->view().setEditTriggers(QAbstractItemView::NoEditTriggers);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* replace = buttons->addButton(tr("Replace"), QDialogButtonBox::AcceptRole);
    replace->setObjectName("replaceMaterial");
    auto* layout = new QVBoxLayout(dialog);
    layout->addWidget(list);
    layout->addWidget(buttons);

    const auto enable = [list, replace] { replace->setEnabled(list->view().selectionModel()->hasSelection()); };
    keepUpToDate(dialog, *list->view().selectionModel(), &QItemSelectionModel::selectionChanged, enable);
    connect(&list->model(), &QAbstractItemModel::modelReset, dialog, enable);
    connect(&list->view(), &TileView::chosen, replace, &QPushButton::click);
    connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    connect(dialog, &QDialog::accepted, this, [this, list, replaced = selectedMaterials()] {
        for (const QModelIndex& index : list->view().selectionModel()->selectedIndexes())
            applyMaterial(document_, presetOf(list->model().materialAt(index.row())), {.replaced = replaced});
    });
    dialog->resize(340, 440);
    dialog->open();
}

void SceneMaterialsPanel::deleteSelected() {
    const auto plan = [materials = selectedMaterials()](const Scene& scene) {
        Edits edits;
        for (const Id material : materials)
            if (scene.find(material))
                edits.emplace_back(Remove{material});
        return edits;
    };
    document_.applyInBackground(tr("Delete Material"), plan, [](const Scene&) {});
}

} // namespace raystage
