#include "gui/outliner/outliner_model.h"

#include <QScopedValueRollback>

#include <algorithm>
#include <map>
#include <utility>

// Turns the differences between two scenes into insertions, moves and removals of rows.
namespace raystage {
namespace {

/// A view spends time on each change that it is told of. Past this many, it is quicker to start afresh.
constexpr std::size_t mostSingleChanges = 500, mostCompared = 4000;

int depthOf(const Scene& scene, Id node) {
    int depth = 0;
    for (; node != Id::None; node = scene.at(node).parent)
        ++depth;
    return depth;
}

bool looksTheSame(const Entity& one, const Entity& other) {
    return one.name() == other.name() && one.get(keys::node::visible) == other.get(keys::node::visible);
}

} // namespace

void OutlinerModel::update() {
    if (isListing_)
        return;
    const auto startAfresh = [this] { found_ || !document_.isLarge() ? reload() : listInBackground(previous_); };
    const Scene& scene = sceneToList();
    const auto differences = scene.fewDifferencesFrom(previous_, mostCompared);
    if (!differences)
        return startAfresh();
    std::vector<Id> placed, changed;
    std::map<Id, std::vector<Id>> removedByParent;
    std::size_t removals = 0;
    for (const auto& [before, after] : *differences) {
        if (!(before ? before : after)->info().isNode())
            continue;
        // A node under one that goes or is new goes or comes with it.
        if (!after && (before->parent == Id::None || scene.find(before->parent))) {
            removedByParent[before->parent].push_back(before->id);
            ++removals;
        }
        if (after && (before ? before->parent != after->parent : items_.contains(after->parent)))
            placed.push_back(after->id);
        if (before && after && !looksTheSame(*before, *after))
            changed.push_back(after->id);
    }
    if (placed.size() + changed.size() + removals > mostSingleChanges)
        return startAfresh();

    const QScopedValueRollback updating(isUpdating_, true);
    scene_ = scene;
    // Removals come last, as a node that stays may have to be moved out of one that goes.
    place(placed);
    for (auto& [parent, nodes] : removedByParent) {
        std::ranges::sort(nodes);
        remove(parent, nodes);
    }
    previous_ = scene_;
    for (const Id id : changed)
        emit dataChanged(indexOf(id), indexOf(id, VisibleColumn));
    emit updated();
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
            list(items_, scene_, id, parent);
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

void OutlinerModel::forget(Id node) {
    for (std::vector<Id> pending{node}; !pending.empty();) {
        const auto item = items_.extract(pending.back());
        pending.pop_back();
        std::ranges::copy(item.mapped().children, std::back_inserter(pending));
    }
}

} // namespace raystage
