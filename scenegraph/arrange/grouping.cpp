#include "scenegraph/arrange/grouping.h"

#include "scenegraph/model/names.h"
#include "scenegraph/model/objects.h"
#include "scenegraph/model/operations.h"
#include "scenegraph/model/overrides.h"
#include "scenegraph/model/transform.h"

#include <algorithm>

namespace raystage {
namespace {

Id commonParent(const Scene& scene, const std::vector<Id>& tops) {
    Id parent = scene.at(tops.front()).parent;
    for (const Id id : tops)
        while (parent != Id::None && !scene.isInside(id, parent))
            parent = scene.at(parent).parent;
    return parent;
}

/// A member is visible where both it and its group were.
void passOnHiding(const Scene& scene, const std::vector<Succession>& groups, Overrides& overrides) {
    std::map<Id, bool>& said = overrides.visibility;
    std::unordered_set<Id> hiddenWithGroup; // of those that the variant has no word on
    const auto isVisible = [&](Id id) {
        return said.contains(id) ? said.at(id) : scene.at(id).get(keys::node::visible) && !hiddenWithGroup.contains(id);
    };
    for (const auto& [group, members] : groups) {
        for (const Id member : members) {
            if (said.contains(member) || (said.contains(group) && scene.at(member).kind != Kind::Camera))
                said[member] = isVisible(group) && isVisible(member);
            else if (!isVisible(group))
                hiddenWithGroup.insert(member);
        }
        said.erase(group);
    }
}

Edits passOnVariants(const Scene& scene, const std::vector<Succession>& groups) {
    std::unordered_set<Id> removed;
    for (const Succession& group : groups)
        removed.insert(group.removed);
    Edits edits;
    for (const Entity* variant : scene.all(Kind::Variant)) {
        const Overrides before = overridesOf(scene, *variant);
        Overrides after = before;
        passOnHiding(scene, groups, after);
        // One that is written by hand can give a material to a whole group.
        if (after != before ||
            std::ranges::any_of(variant->get(keys::variant::objects), [&](Id id) { return removed.contains(id); }))
            append(edits, storeOverrides(variant->id, after));
    }
    return edits;
}

} // namespace

Arrangement groupNodes(const Scene& scene, const std::vector<Id>& nodes) {
    const std::vector<Id> tops = outermost(scene, nodes);
    if (tops.empty())
        return {};
    Bounds origins;
    for (const Id id : tops)
        origins.include(worldMatrix(scene, id)[3]);
    const Id group = scene.nextId();
    Edits edits{Add{Entity(Kind::Group, group, commonParent(scene, tops)).set(keys::name, unusedName(scene, "Group"))}};
    // The group keeps its parent's axes and scale, so that its members' values change as little as they can.
    glm::dmat4 toWorld = worldMatrix(scene, std::get<Add>(edits.front()).entity.parent);
    toWorld[3] = {origins.centre(), 1};
    append(edits, placeAt(applyEdits(scene, edits).scene, group, toWorld));
    append(edits, reparentInPlace(applyEdits(scene, edits).scene, tops, group));
    return {edits, {group}};
}

Arrangement ungroupNodes(const Scene& scene, const std::vector<Id>& nodes) {
    Arrangement result;
    Scene now = scene;
    std::vector<Succession> groups;
    for (const Id id : nodes) {
        const Entity* group = now.find(id);
        if (!group || group->kind != Kind::Group)
            continue;
        const std::vector<Id> members = now.childrenOf(id);
        Edits edits = reparentInPlace(now, members, group->parent);
        if (!group->get(keys::node::visible))
            for (const Id member : members)
                edits.emplace_back(setTo(member, keys::node::visible, false));
        edits.emplace_back(Remove{id});
        now = applyEdits(now, edits).scene;
        append(result.edits, std::move(edits));
        result.results.insert(result.results.end(), members.begin(), members.end());
        groups.push_back({id, members});
    }
    append(result.edits, passOnVariants(scene, groups));
    append(result.edits, passOnTurning(scene, groups));
    std::erase_if(result.results, [&](Id id) { return !now.find(id); });
    return result;
}

} // namespace raystage
