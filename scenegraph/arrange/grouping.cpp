#include "scenegraph/arrange/grouping.h"

#include "scenegraph/model/objects.h"
#include "scenegraph/model/operations.h"
#include "scenegraph/model/transform.h"

namespace raystage {
namespace {

Id commonParent(const Scene& scene, const std::vector<Id>& tops) {
    Id parent = scene.at(tops.front()).parent;
    for (const Id id : tops)
        while (parent != Id::None && !scene.isInside(id, parent))
            parent = scene.at(parent).parent;
    return parent;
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
    }
    std::erase_if(result.results, [&](Id id) { return !now.find(id); });
    return result;
}

} // namespace raystage
