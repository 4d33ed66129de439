#include "scenegraph/model/operations.h"

#include "scenegraph/model/names.h"
#include "scenegraph/model/overrides.h"
#include "scenegraph/model/renumbering.h"
#include "scenegraph/model/transform.h"
#include "scenegraph/schema/error.h"

#include <glm/matrix.hpp>

#include <algorithm>
#include <unordered_set>

namespace raystage {
namespace {

Edits placeUnder(const Scene& scene, Id id, Id parent, const glm::dmat4& toWorld) {
    const glm::dmat4 parentToWorld = worldMatrix(scene, parent);
    if (determinant(parentToWorld) == 0)
        throw Error("\"{}\" is scaled to nothing, so nothing can be placed under it", scene.at(parent).name());
    Entity node = scene.at(id);
    setLocalMatrix(node, inverse(parentToWorld) * toWorld);
    Edits edits;
    for (const auto* key : {&keys::node::position, &keys::node::rotation, &keys::node::scale, &keys::node::shear})
        if (node.get(*key) != scene.at(id).get(*key))
            edits.emplace_back(setTo(id, *key, node.get(*key)));
    return edits;
}

Edits insertVariants(const Scene& scene, const Scene& source) {
    const std::vector<const Entity*> present = scene.all(Kind::Variant);
    std::map<Id, Overrides> results;
    Edits edits;
    for (const Entity* variant : source.all(Kind::Variant)) {
        const auto namesake = std::ranges::find(present, variant->name(), &Entity::name);
        const Id id = namesake == present.end() ? insertedId(scene, variant->id) : (*namesake)->id;
        if (namesake == present.end())
            edits.emplace_back(Add{Entity(Kind::Variant, id).set(keys::name, variant->name())});
        else
            results[id].fillFrom(overridesOf(scene, **namesake));
        const Overrides theirs = overridesOf(source, *variant);
        for (auto [shape, slots] : theirs.materials) {
            for (Id& material : slots)
                material = material == Id::None ? material : insertedId(scene, material);
            results[id].materials[insertedId(scene, shape)] = slots;
        }
        for (const auto& [node, isVisible] : theirs.visibility)
            results[id].visibility[insertedId(scene, node)] = isVisible;
    }
    for (const auto& [id, overrides] : results)
        append(edits, storeOverrides(id, overrides));
    return edits;
}

} // namespace

std::vector<Id> topmost(const Scene& scene, const std::vector<Id>& nodes) {
    const std::unordered_set<Id> chosen(nodes.begin(), nodes.end());
    std::vector<Id> tops;
    for (const Id id : nodes) {
        Id above = scene.at(id).parent;
        while (above != Id::None && !chosen.contains(above))
            above = scene.at(above).parent;
        if (above == Id::None)
            tops.push_back(id);
    }
    return tops;
}

Edits placeAt(const Scene& scene, Id node, const glm::dmat4& toWorld) {
    return placeUnder(scene, node, scene.at(node).parent, toWorld);
}

Edits reparentInPlace(const Scene& scene, const std::vector<Id>& nodes, Id parent) {
    Edits edits;
    for (const Id id : topmost(scene, nodes)) {
        if (scene.at(id).parent == parent)
            continue;
        edits.emplace_back(Reparent{id, parent});
        append(edits, placeUnder(scene, id, parent, worldMatrix(scene, id)));
    }
    return edits;
}

Edits removeNodes(const Scene& scene, const std::vector<Id>& nodes) {
    Edits edits;
    for (const Id id : topmost(scene, nodes))
        edits.emplace_back(Remove{id});
    return edits;
}

Id insertedId(const Scene& scene, Id inSource) {
    return scene.nextId() + static_cast<std::uint32_t>(inSource);
}

Edits insertScene(const Scene& scene, const Scene& source, const std::string& groupName) {
    const Id group = scene.nextId();
    const auto renumbered = [&](Id id) { return source.find(id) ? insertedId(scene, id) : Id::None; };

    Edits edits{Add{Entity(Kind::Group, group).set(keys::name, unusedName(scene, groupName))}};
    std::vector<const Entity*> originals = source.all(Kind::Material);
    std::ranges::copy(source.descendantsOf(Id::None), std::back_inserter(originals));
    for (const Entity* original : originals) {
        Entity copy = *original;
        copy.id = renumbered(copy.id);
        if (copy.info().isNode())
            copy.parent = copy.parent == Id::None ? group : renumbered(copy.parent);
        renumberReferences(copy, renumbered);
        edits.emplace_back(Add{std::move(copy)});
    }
    append(edits, insertVariants(scene, source));
    return edits;
}

} // namespace raystage
