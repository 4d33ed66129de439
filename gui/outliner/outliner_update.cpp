#include "gui/outliner/outliner_model.h"

#include <QScopedValueRollback>

#include <algorithm>
#include <map>
#include <utility>

// Turns the differences between two scenes into insertions, moves and removals of rows.
namespace raystage {
namespace {

int depthOf(const Scene& scene, Id node) {
    int depth = 0;
    for (; node != Id::None; node = scene.at(node).parent)
        ++depth;
    return depth;
}

} // namespace

void OutlinerModel::reload() {
    const QScopedValueRollback updating(isUpdating_, true);
    beginResetModel();
    scene_ = previous_ = document_.scene();
    items_.clear();
    remember(Id::None, Id::None);
    endResetModel();
}

void OutlinerModel::update() {
    const QScopedValueRollback updating(isUpdating_, true);
    scene_ = document_.scene();
    std::vector<Id> placed, renamed, toggled;
    std::map<Id, std::vector<Id>> removedByParent;
    for (const auto& [before, after] : scene_.differencesFrom(previous_)) {
        if (!(before ? before : after)->info().isNode())
            continue;
        if (!after) {
            removedByParent[before->parent].push_back(before->id);
            continue;
        }
        // A new node under a new node comes with its parent.
        if (before ? before->parent != after->parent : items_.contains(after->parent))
            placed.push_back(after->id);
        if (before && before->name() != after->name())
            renamed.push_back(after->id);
        if (before && before->get(keys::node::visible) != after->get(keys::node::visible))
            toggled.push_back(after->id);
    }

    // Removals come last, as a node that stays may have to be moved out of one that goes.
    place(placed);
    for (auto& [parent, nodes] : removedByParent) {
        std::ranges::sort(nodes);
        if (parent == Id::None || scene_.find(parent))
            remove(parent, nodes);
    }
    previous_ = scene_;
    for (const Id id : renamed)
        emit dataChanged(indexOf(id), indexOf(id));
    for (const Id id : toggled) {
        emit dataChanged(indexOf(id), indexOf(id, VisibleColumn));
        announceChildren(id);
    }
}

void OutlinerModel::place(const std::vector<Id>& nodes) {
    // From the top down, each parent is in its final place before it gets children, so no move can make a loop.
    std::map<std::pair<int, Id>, std::vector<Id>> byDepthAndParent;
    for (const Id id : nodes)
        byDepthAndParent[{depthOf(scene_, id), scene_.at(id).parent}].push_back(id);
    for (auto& [position, children] : byDepthAndParent) {
        std::ranges::sort(children);
        std::vector<Id> added;
        for (const Id id : children) {
            if (previous_.find(id))
                move(id, position.second);
            else
                added.push_back(id);
        }
        insert(position.second, added);
    }
}

void OutlinerModel::insert(Id parent, std::span<const Id> nodes) {
    while (!nodes.empty()) {
        const int row = rowFor(nodes.front(), parent);
        const auto runEnd = std::ranges::find_if(nodes, [&](Id id) { return rowFor(id, parent) != row; });
        const std::span run(nodes.begin(), runEnd);
        beginInsertRows(indexOf(parent), row, row + static_cast<int>(run.size()) - 1);
        std::vector<Id>& siblings = items_.at(parent).children;
        siblings.insert(siblings.begin() + row, run.begin(), run.end());
        for (const Id id : run)
            remember(id, parent);
        endInsertRows();
        nodes = nodes.subspan(run.size());
    }
}

void OutlinerModel::move(Id node, Id parent) {
    const Id oldParent = items_.at(node).parent;
    const int from = rowFor(node, oldParent), to = rowFor(node, parent);
    beginMoveRows(indexOf(oldParent), from, from, indexOf(parent), to);
    std::vector<Id>&oldSiblings = items_.at(oldParent).children, &siblings = items_.at(parent).children;
    oldSiblings.erase(oldSiblings.begin() + from);
    siblings.insert(siblings.begin() + to, node);
    items_.at(node).parent = parent;
    endMoveRows();
}

void OutlinerModel::remove(Id parent, std::span<const Id> nodes) {
    std::vector<Id>& siblings = items_.at(parent).children;
    while (!nodes.empty()) {
        const int row = rowFor(nodes.front(), parent);
        const std::span run(nodes.begin(), std::ranges::mismatch(nodes, std::span(siblings).subspan(row)).in1);
        const int count = static_cast<int>(run.size());
        beginRemoveRows(indexOf(parent), row, row + count - 1);
        siblings.erase(siblings.begin() + row, siblings.begin() + row + count);
        for (const Id id : run)
            forget(id);
        endRemoveRows();
        nodes = nodes.subspan(run.size());
    }
}

void OutlinerModel::remember(Id node, Id parent) {
    std::vector<std::pair<Id, Id>> pending{{node, parent}};
    while (!pending.empty()) {
        const auto [id, above] = pending.back();
        pending.pop_back();
        std::vector<Id> children = scene_.childrenOf(id);
        // Those that have a row already are moved here afterwards.
        std::erase_if(children, [&](Id child) { return items_.contains(child); });
        for (const Id child : children)
            pending.emplace_back(child, id);
        items_[id] = {above, std::move(children)};
    }
}

void OutlinerModel::forget(Id node) {
    for (std::vector<Id> pending{node}; !pending.empty();) {
        const auto item = items_.extract(pending.back());
        pending.pop_back();
        std::ranges::copy(item.mapped().children, std::back_inserter(pending));
    }
}

/// Hiding a node dims all that is under it.
void OutlinerModel::announceChildren(Id parent) {
    const std::vector<Id>& children = items_.at(parent).children;
    if (!children.empty())
        emit dataChanged(indexOf(children.front()), indexOf(children.back()), {Qt::ForegroundRole});
    for (const Id child : children)
        announceChildren(child);
}

} // namespace raystage
