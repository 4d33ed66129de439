#include "gui/library/scene_material_list.h"

#include "gui/common/actions.h"

#include <QBoxLayout>
#include <QLineEdit>

namespace raystage {

SceneMaterialList::SceneMaterialList(Document& document, Thumbnails& thumbnails, const QString& name)
    : model_(new SceneMaterialModel(document, this)), view_(new TileView(*model_, thumbnails, TileView::Layout::List)),
      top_(new QHBoxLayout) {
    view_->setObjectName(name + "View");
    QLineEdit* search = view_->makeSearchField(name + "Search");
    top_->setContentsMargins(4, 4, 4, 0);
    top_->addWidget(search, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    layout->addLayout(top_);
    layout->addWidget(view_, 1);

    keepUpToDate(this, *search, &QLineEdit::textChanged, [this, search] {
        view_->setEmptyText(search->text().isEmpty()
                                ? tr("The scene has no materials. Drag one from the library onto an object.")
                                : tr("Nothing matches."));
    });
    connect(search, &QLineEdit::textChanged, model_, &SceneMaterialModel::setSearch);
    connect(view_, &TileView::seen, model_, &SceneMaterialModel::follow);
    connect(&document, &Document::sceneChanged, this, [this] {
        if (view_->isOnScreen())
            model_->follow();
    });
    keepSelectionOverResets();
}

void SceneMaterialList::addBesideSearch(QWidget* widget) {
    top_->addWidget(widget);
}

MaterialSet SceneMaterialList::selectedMaterials() const {
    MaterialSet materials;
    for (const QModelIndex& index : view_->selectionModel()->selectedIndexes())
        materials.insert(model_->materialAt(index.row()).id);
    return materials;
}

void SceneMaterialList::keepSelectionOverResets() {
    struct Place {
        MaterialSet selected;
        Id current;
    };
    const auto place = std::make_shared<Place>();
    connect(model_, &QAbstractItemModel::modelAboutToBeReset, this, [this, place] {
        const QModelIndex current = view_->currentIndex();
        *place = {selectedMaterials(), current.isValid() ? model_->materialAt(current.row()).id : Id::None};
    });
    connect(model_, &QAbstractItemModel::modelReset, this, [this, place] {
        QItemSelection selection;
        for (int row = 0; row < model_->rowCount() && !place->selected.empty(); ++row) {
            if (!place->selected.contains(model_->materialAt(row).id))
                continue;
            const bool continues = !selection.empty() && selection.back().bottom() == row - 1;
            selection.select(model_->index(continues ? selection.takeLast().top() : row), model_->index(row));
        }
        view_->setAutoScroll(false);
        view_->selectionModel()->setCurrentIndex(model_->indexOf(place->current), QItemSelectionModel::NoUpdate);
        view_->setAutoScroll(true);
        view_->selectionModel()->select(selection, QItemSelectionModel::Select);
    });
}

} // namespace raystage
