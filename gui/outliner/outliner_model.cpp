#include "gui/outliner/outliner_model.h"

#include "gui/common/plain_text.h"
#include "gui/common/theme.h"
#include "gui/common/translations.h"
#include "gui/document/arranging.h"
#include "gui/viewport/transform/selection.h"
#include "scenegraph/model/objects.h"
#include "scenegraph/model/operations.h"

#include <QGuiApplication>
#include <QMimeData>
#include <QPalette>

#include <algorithm>
#include <map>

// What the rows show and do. outliner_update.cpp keeps them in step with the scene.
namespace raystage {
namespace {

constexpr auto nodesMimeType = "application/x-raystage-nodes";

/// IDs mean nothing in another document, so they travel only inside this object.
struct DraggedNodes : QMimeData {
    const Document* document = nullptr;
    std::vector<Id> nodes; ///< in ID order
};

} // namespace

OutlinerModel::OutlinerModel(Document& document, QObject* parent)
    : QAbstractItemModel(parent), document_(document), shownIcon_(iconNamed("shown")),
      hiddenIcon_(iconNamed("hidden")) {
    for (const KindInfo& info : allKinds())
        if (info.isNode())
            kindIcons_[static_cast<std::size_t>(info.kind)] = iconOf(info.kind);
    reload();
    connect(&document, &Document::replaced, this, [this] {
        search({});
        replaceRows(Scene(), listAll(Scene()));
        reload();
    });
    connect(&document, &Document::sceneChanged, this, &OutlinerModel::follow);
}

std::optional<QItemSelection> OutlinerModel::rowsOf(const std::vector<Id>& nodes) const {
    // A selection model is slow with thousands of ranges, so neighbours share one.
    int rangesLeft = 200;
    struct Run {
        int first, last;
    };
    std::map<Id, std::vector<Run>> runsByParent;
    for (const Id id : nodes) {
        const auto item = items_.find(id);
        if (item == items_.end())
            continue;
        const std::vector<Id>& siblings = items_.at(item->second.parent).children;
        std::vector<Run>& runs = runsByParent[item->second.parent];
        if (!runs.empty() && siblings[runs.back().last + 1] == id)
            ++runs.back().last;
        else if (rangesLeft-- == 0)
            return std::nullopt;
        else
            runs.push_back({rowFor(id, item->second.parent), rowFor(id, item->second.parent)});
    }
    QItemSelection rows;
    for (const auto& [parent, runs] : runsByParent)
        for (const Run run : runs)
            rows.select(index(run.first, NameColumn, indexOf(parent)), index(run.last, VisibleColumn, indexOf(parent)));
    return rows;
}

int OutlinerModel::rowFor(Id node, Id parent) const {
    const std::vector<Id>& siblings = items_.at(parent).children;
    return static_cast<int>(std::ranges::lower_bound(siblings, node) - siblings.begin());
}

QModelIndex OutlinerModel::indexOf(Id id, int column) const {
    const auto item = items_.find(id);
    if (id == Id::None || item == items_.end())
        return {};
    return createIndex(rowFor(id, item->second.parent), column, static_cast<quintptr>(id));
}

QModelIndex OutlinerModel::index(int row, int column, const QModelIndex& parent) const {
    // A view asks for every row of a long list after each change, so this looks the parent up only once.
    const auto item = items_.find(idOf(parent));
    if (item == items_.end() || parent.column() > NameColumn || std::size_t(row) >= item->second.children.size() ||
        column < 0 || column >= ColumnCount)
        return {};
    return createIndex(row, column, static_cast<quintptr>(item->second.children[row]));
}

QModelIndex OutlinerModel::parent(const QModelIndex& child) const {
    const auto item = items_.find(idOf(child));
    return item == items_.end() ? QModelIndex() : indexOf(item->second.parent);
}

int OutlinerModel::rowCount(const QModelIndex& parent) const {
    const auto item = items_.find(idOf(parent));
    return parent.column() > NameColumn || item == items_.end() ? 0 : static_cast<int>(item->second.children.size());
}

QVariant OutlinerModel::data(const QModelIndex& index, int role) const {
    const Entity* node = (scene_.find(idOf(index)) ? scene_ : previous_).find(idOf(index));
    if (!node)
        return {};
    if (index.column() == VisibleColumn) {
        const bool isVisible = node->get(keys::node::visible);
        if (role == Qt::DecorationRole)
            return isVisible ? shownIcon_ : hiddenIcon_;
        return role == Qt::ToolTipRole ? QVariant(isVisible ? tr("Hide") : tr("Show")) : QVariant();
    }
    switch (role) {
    case Qt::DisplayRole:
        return displayName(*node);
    case Qt::EditRole:
        return toQt(node->name());
    case Qt::ToolTipRole:
        return plainToolTip(displayName(*node) + "\n" + schemaLabel(node->info().key));
    case Qt::DecorationRole:
        return kindIcons_[static_cast<std::size_t>(node->kind)];
    case Qt::ForegroundRole:
        return isShown(scene_, node->id) ? QVariant() : QVariant(QGuiApplication::palette().placeholderText());
    default:
        return {};
    }
}

bool OutlinerModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    const Entity* node = document_.scene().find(idOf(index));
    if (!node || role != Qt::EditRole || isUpdating_)
        return false;
    if (index.column() == VisibleColumn)
        return value.toBool() ? document_.applyInTurn(tr("Show"), Edits{Set{node->id, &keys::node::visible}})
                              : document_.applyInTurn(tr("Hide"), Edits{setTo(node->id, keys::node::visible, false)});
    return value.toString() == toQt(node->name()) ||
           document_.applyInTurn(tr("Rename"), Edits{setTo(node->id, keys::name, value.toString().toStdString())});
}

Qt::ItemFlags OutlinerModel::flags(const QModelIndex& index) const {
    if (!index.isValid())
        return Qt::ItemIsDropEnabled;
    const Qt::ItemFlags row = Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsDragEnabled | Qt::ItemIsDropEnabled;
    return index.column() == NameColumn ? row | Qt::ItemIsEditable : row;
}

QStringList OutlinerModel::mimeTypes() const {
    return {nodesMimeType};
}

QMimeData* OutlinerModel::mimeData(const QModelIndexList& indexes) const {
    auto* dragged = new DraggedNodes;
    dragged->setData(nodesMimeType, {});
    dragged->document = &document_;
    for (const QModelIndex& index : indexes)
        if (index.column() == NameColumn)
            dragged->nodes.push_back(idOf(index));
    std::ranges::sort(dragged->nodes);
    // The view names only the selected rows that are in sight.
    if (std::ranges::includes(document_.selection(), dragged->nodes))
        dragged->nodes = document_.selection();
    return dragged;
}

bool OutlinerModel::canDropMimeData(const QMimeData* data, Qt::DropAction, int, int, const QModelIndex& parent) const {
    const auto* dragged = dynamic_cast<const DraggedNodes*>(data);
    return dragged && dragged->document == &document_ &&
           highestSelected(scene_, dragged->nodes, idOf(parent)) == Id::None;
}

bool OutlinerModel::dropMimeData(const QMimeData* data, Qt::DropAction action, int row, int column,
                                 const QModelIndex& parent) {
    if (!canDropMimeData(data, action, row, column, parent))
        return false;
    arrangeSelection(document_, tr("Reparent"),
                     [nodes = static_cast<const DraggedNodes*>(data)->nodes, target = idOf(parent)](const Scene& scene,
                                                                                                    const auto&) {
                         return Arrangement{reparentInPlace(scene, nodes, target)};
                     });
    return true;
}

} // namespace raystage
