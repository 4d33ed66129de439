#include "plugins/bridge/link_removal.h"

#include "plugins/bridge/link_fingerprints.h"
#include "scenegraph/model/transform.h"

#include <algorithm>
#include <utility>

namespace raystage::bridge {
namespace {

/// Stands for the fingerprint of a withdrawn node's visibility, so that whatever the client gives next differs.
const std::string withdrawn = "withdrawn";

std::vector<Id> referencesOf(const Entity& entity) {
    std::vector<Id> ids;
    for (const auto& [property, value] : entity.givenValues())
        std::ranges::copy(referencesIn(value), std::back_inserter(ids));
    return ids;
}

bool isChanged(const Scene& own, const LinkedEntities& linked, const Entity& entity) {
    Fingerprints now;
    // No key of a client's has a line break.
    addFingerprints(now, own, entity, [&](const Entity& target) { return linked.keyOf(&target).value_or("\n"); });
    return now != fingerprintsIn(entity);
}

/// What the user has changed or something still uses, and all that those need.
std::set<Id> worthKeeping(const Scene& own, const LinkedEntities& linked, const std::set<Id>& gone) {
    std::vector<Id> wanted;
    for (const Entity* entity : own.all()) {
        if (!gone.contains(entity->id))
            std::ranges::copy(referencesOf(*entity), std::back_inserter(wanted));
        else if (isChanged(own, linked, *entity))
            wanted.push_back(entity->id);
    }
    std::set<Id> kept;
    while (!wanted.empty()) {
        const Id id = wanted.back();
        wanted.pop_back();
        if (gone.contains(id) && kept.insert(id).second) {
            std::ranges::copy(referencesOf(own.at(id)), std::back_inserter(wanted));
            wanted.push_back(own.at(id).parent);
        }
    }
    return kept;
}

/// One that the user has hidden, or has shown again since, stays as it is.
Edits hide(const Entity& node, const LinkedEntities& linked) {
    Origin origin{node.id, linked.source(), linked.keyOf(&node).value_or(""), fingerprintsIn(node)};
    if (!node.get(keys::node::visible) ||
        std::exchange(origin.fingerprints[nameOf(node, keys::node::visible)], withdrawn) == withdrawn)
        return {};
    return {setTo(node.id, keys::node::visible, false), setTo(node.id, keys::origin, origin.text())};
}

/// What stays moves up, out of a node that goes, until it is under one that stays.
Edits shelterChildren(const Scene& own, const std::set<Id>& gone, Id node) {
    Id shelter = node;
    while (gone.contains(shelter))
        shelter = own.at(shelter).parent;
    Edits edits;
    for (const Id child : own.childrenOf(node))
        if (!gone.contains(child))
            append(edits, moveInPlace(own, child, shelter));
    return edits;
}

} // namespace

Edits moveInPlace(const Scene& scene, Id node, Id parent) {
    Entity moved = scene.at(node);
    moved.parent = parent;
    // Under a parent that is scaled to nothing no transform can keep it in place, and it keeps its own.
    if (const glm::dmat4 above = worldMatrix(scene, parent); std::abs(determinant(above)) > 1e-18)
        setLocalMatrix(moved, inverse(above) * worldMatrix(scene, node));
    return editsBetween(scene.at(node), moved);
}

Edits withdraw(const Scene& own, const LinkedEntities& linked, const std::set<Id>& gone) {
    if (gone.empty())
        return {};
    const std::set<Id> kept = worthKeeping(own, linked, gone);
    Edits edits, removals;
    for (const Id id : gone) {
        const Entity& entity = own.at(id);
        if (entity.info().isNode()) {
            append(edits, shelterChildren(own, gone, id));
            if (kept.contains(id))
                append(edits, hide(entity, linked));
        }
        const bool goesWithParent = gone.contains(entity.parent) && !kept.contains(entity.parent);
        if (!kept.contains(id) && !goesWithParent)
            removals.emplace_back(Remove{id});
    }
    append(edits, std::move(removals));
    return edits;
}

} // namespace raystage::bridge
