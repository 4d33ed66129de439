#include "gui/outliner/outliner.h"

#include <QHeaderView>
#include <QMouseEvent>
#include <QScopedValueRollback>

#include <algorithm>

namespace raystage {
namespace {

/// Tells whether a choice replaces the selection, which `selectionChanged` does not.
class TellingSelectionModel : public QItemSelectionModel {
public:
    TellingSelectionModel(QAbstractItemModel* model, std::function<void(bool replaces)> tell)
        : QItemSelectionModel(model, model), tell_(std::move(tell)) {}

    using QItemSelectionModel::select;
    void select(const QItemSelection& rows, SelectionFlags command) override {
        QItemSelectionModel::select(rows, command);
        if (command.testAnyFlags(Clear | Select | Deselect | Toggle))
            tell_(command.testFlag(Clear));
    }

private:
    std::function<void(bool)> tell_;
};

} // namespace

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

    setSelectionModel(new TellingSelectionModel(model_, std::bind_front(&Outliner::followUser, this)));
    showSoon_.setSingleShot(true);
    connect(&showSoon_, &QTimer::timeout, this, [this] {
        if (!outOfSight_.empty())
            showSelectionInSight();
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

void Outliner::expandNode(Id node) {
    expanded_.insert(node);
    expand(model_->indexOf(node));
}

std::vector<Id> Outliner::selectedNodes() const {
    std::vector<Id> nodes;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        const QModelIndex parent = range.parent();
        for (int row = range.top(), last = range.bottom(); row <= last; ++row)
            nodes.push_back(OutlinerModel::idOf(model_->index(row, OutlinerModel::NameColumn, parent)));
    }
    return nodes;
}

void Outliner::followUser(bool startsAfresh) {
    if (isSyncing_ || model_->isUpdating())
        return;
    const QScopedValueRollback syncing(isSyncing_, true);
    if (startsAfresh)
        outOfSight_.clear();
    std::vector<Id> nodes = selectedNodes();
    nodes.insert(nodes.end(), outOfSight_.begin(), outOfSight_.end());
    document_.inTurn([&document = document_, nodes = std::move(nodes)] { document.select(nodes); });
}

QModelIndexList Outliner::rowsInSight() const {
    QModelIndexList rows;
    for (QModelIndex row = indexAt({0, 0}); row.isValid() && visualRect(row).top() < viewport()->height();
         row = indexBelow(row))
        rows << row;
    return rows;
}

QModelIndexList Outliner::selectedIndexes() const {
    QModelIndexList rows = rowsInSight();
    rows.removeIf([this](const QModelIndex& row) { return !selectionModel()->isSelected(row); });
    return rows;
}

void Outliner::scrollContentsBy(int dx, int dy) {
    QTreeView::scrollContentsBy(dx, dy);
    showSoon_.start(0);
}

void Outliner::updateGeometries() {
    QTreeView::updateGeometries();
    showSoon_.start(0);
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
    outOfSight_.clear();
    if (const std::optional<QItemSelection> rows = model_->rowsOf(document_.selection()))
        selectionModel()->select(*rows, QItemSelectionModel::ClearAndSelect);
    else
        showSelectionInSight();
}

void Outliner::showSelectionInSight() {
    const QScopedValueRollback syncing(isSyncing_, true);
    QItemSelection rows;
    outOfSight_ = document_.selection();
    for (const QModelIndex& row : rowsInSight()) {
        if (const auto found = std::ranges::equal_range(outOfSight_, OutlinerModel::idOf(row)); !found.empty()) {
            outOfSight_.erase(found.begin());
            rows.select(row, row.siblingAtColumn(OutlinerModel::VisibleColumn));
        }
    }
    selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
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
