#include "gui/outliner/outliner.h"

#include <QHeaderView>
#include <QMouseEvent>
#include <QScopedValueRollback>

namespace raystage {

Outliner::Outliner(Document& document) : document_(document), model_(new OutlinerModel(document, this)) {
    setModel(model_);
    setHeaderHidden(true);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(OutlinerModel::NameColumn, QHeaderView::Stretch);
    header()->resizeSection(OutlinerModel::VisibleColumn, 26);
    setUniformRowHeights(true);
    setIndentation(14);
    setFrameShape(NoFrame);
    setSelectionMode(ExtendedSelection);
    setEditTriggers(DoubleClicked);
    setExpandsOnDoubleClick(false);
    setDragDropMode(DragDrop);
    setDefaultDropAction(Qt::MoveAction);
    setAutoExpandDelay(700);

    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        if (isSyncing_ || model_->isUpdating())
            return;
        const QScopedValueRollback syncing(isSyncing_, true);
        document_.select(selectedNodes());
    });
    connect(&document, &Document::selectionChanged, this, &Outliner::revealSelection);
    // A selection model would go through all of its ranges for each row that comes or goes.
    const auto setSelectionAside = [this] {
        if (!std::exchange(isSelectionAside_, true))
            clearSelection();
    };
    connect(model_, &QAbstractItemModel::rowsAboutToBeInserted, this, setSelectionAside);
    connect(model_, &QAbstractItemModel::rowsAboutToBeRemoved, this, setSelectionAside);
    connect(model_, &QAbstractItemModel::rowsAboutToBeMoved, this, setSelectionAside);
    connect(model_, &QAbstractItemModel::modelAboutToBeReset, this, setSelectionAside);
    connect(model_, &QAbstractItemModel::modelReset, this, [this] { wasReset_ = true; });
    connect(model_, &OutlinerModel::updated, this, &Outliner::catchUp);
    connect(&document, &Document::replaced, this, [this] {
        expanded_.clear();
        collapseAll();
    });
    // A search opens every branch, which is forgotten with it.
    connect(this, &QTreeView::expanded, this, [this](const QModelIndex& at) {
        if (!model_->found())
            expanded_.insert(OutlinerModel::idOf(at));
    });
    connect(this, &QTreeView::collapsed, this, [this](const QModelIndex& at) {
        if (!model_->found())
            expanded_.erase(OutlinerModel::idOf(at));
    });
    // A node that is dropped into a closed branch must not seem to vanish.
    connect(model_, &QAbstractItemModel::rowsMoved, this,
            [this](const auto&, int, int, const QModelIndex& parent) { expand(parent); });
}

void Outliner::renameSelected() {
    if (document_.selection().empty() || state() == EditingState)
        return;
    const QModelIndex current = currentIndex().siblingAtColumn(OutlinerModel::NameColumn);
    edit(selectionModel()->isSelected(current) ? current : model_->indexOf(document_.selection().front()));
}

std::vector<Id> Outliner::selectedNodes() const {
    std::vector<Id> nodes;
    for (const QItemSelectionRange& range : selectionModel()->selection())
        for (int row = range.top(); row <= range.bottom(); ++row)
            nodes.push_back(OutlinerModel::idOf(range.topLeft().sibling(row, OutlinerModel::NameColumn)));
    return nodes;
}

void Outliner::catchUp() {
    viewport()->update(); // hiding a node dims all that is under it
    if (!std::exchange(isSelectionAside_, false))
        return;
    restoreBranches();
    if (std::exchange(wasReset_, false))
        revealSelection();
    else
        showSelection();
}

void Outliner::restoreBranches() {
    if (model_->found())
        return expandAll();
    for (const Id id : std::vector(expanded_.begin(), expanded_.end()))
        if (const QModelIndex index = model_->indexOf(id); index.isValid() && !isExpanded(index))
            expand(index);
}

void Outliner::showSelection() {
    const QScopedValueRollback syncing(isSyncing_, true);
    selectionModel()->select(model_->rowsOf(document_.selection()), QItemSelectionModel::ClearAndSelect);
}

void Outliner::revealSelection() {
    if (isSyncing_)
        return;
    showSelection();
    if (!document_.selection().empty()) {
        selectionModel()->setCurrentIndex(model_->indexOf(document_.selection().front()),
                                          QItemSelectionModel::NoUpdate);
        scrollTo(currentIndex());
    }
}

/// The eye acts like a button: it neither selects its row nor starts a drag.
bool Outliner::toggleEyeUnder(const QMouseEvent& event) {
    const QModelIndex index = indexAt(event.position().toPoint());
    isPressingEye_ = event.button() == Qt::LeftButton && index.column() == OutlinerModel::VisibleColumn;
    if (const Entity* node = document_.scene().find(OutlinerModel::idOf(index)); node && isPressingEye_)
        model_->setData(index, !node->get(keys::node::visible), Qt::EditRole);
    return isPressingEye_;
}

void Outliner::mousePressEvent(QMouseEvent* event) {
    if (!toggleEyeUnder(*event))
        QTreeView::mousePressEvent(event);
}

void Outliner::mouseDoubleClickEvent(QMouseEvent* event) {
    if (!toggleEyeUnder(*event))
        QTreeView::mouseDoubleClickEvent(event);
}

void Outliner::mouseMoveEvent(QMouseEvent* event) {
    if (!isPressingEye_)
        QTreeView::mouseMoveEvent(event);
}

void Outliner::mouseReleaseEvent(QMouseEvent* event) {
    if (!std::exchange(isPressingEye_, false))
        QTreeView::mouseReleaseEvent(event);
}

} // namespace raystage
