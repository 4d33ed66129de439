#include "gui/outliner/outliner.h"

#include <QHeaderView>
#include <QMouseEvent>
#include <QScopedValueRollback>

#include <algorithm>
#include <map>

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
    connect(&document, &Document::sceneChanged, this, [this] {
        if (std::exchange(isSelectionAside_, false))
            showSelection();
    });
    connect(&document, &Document::replaced, this, [this] { expanded_.clear(); });
    connect(this, &QTreeView::expanded, this, [this](const auto& at) { expanded_.insert(OutlinerModel::idOf(at)); });
    connect(this, &QTreeView::collapsed, this, [this](const auto& at) { expanded_.erase(OutlinerModel::idOf(at)); });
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

void Outliner::showSelection() {
    const QScopedValueRollback syncing(isSyncing_, true);
    std::map<Id, std::vector<Id>> byParent;
    for (const Id id : document_.selection())
        byParent[document_.scene().at(id).parent].push_back(id);
    // A selection model is slow with thousands of ranges, so neighbours share one.
    QItemSelection ranges;
    const auto areApart = [&](Id a, Id b) { return model_->indexOf(a).row() + 1 != model_->indexOf(b).row(); };
    for (const auto& [parent, nodes] : byParent) {
        for (auto first = nodes.begin(); first != nodes.end();) {
            const auto last = std::min(std::adjacent_find(first, nodes.end(), areApart), nodes.end() - 1);
            ranges.select(model_->indexOf(*first), model_->indexOf(*last, OutlinerModel::VisibleColumn));
            first = last + 1;
        }
    }
    selectionModel()->select(ranges, QItemSelectionModel::ClearAndSelect);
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

void Outliner::rowsInserted(const QModelIndex& parent, int first, int last) {
    QTreeView::rowsInserted(parent, first, last);
    for (const Id id : std::vector(expanded_.begin(), expanded_.end()))
        if (const QModelIndex index = model_->indexOf(id); index.isValid() && !isExpanded(index))
            expand(index);
}

/// The eye acts like a button: it neither selects its row nor starts a drag.
bool Outliner::toggleEyeUnder(const QMouseEvent& event) {
    const QModelIndex index = indexAt(event.position().toPoint());
    isPressingEye_ = event.button() == Qt::LeftButton && index.column() == OutlinerModel::VisibleColumn;
    if (isPressingEye_)
        model_->setData(index, !document_.scene().at(OutlinerModel::idOf(index)).get(keys::node::visible),
                        Qt::EditRole);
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
