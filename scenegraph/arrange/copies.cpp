#include "scenegraph/arrange/copies.h"

#include "scenegraph/model/overrides.h"
#include "scenegraph/model/renumbering.h"
#include "scenegraph/model/transform.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace raystage {
namespace {

std::set<Id> materialsOf(const Scene& scene, const std::vector<const Entity*>& nodes) {
    std::set<Id> materials;
    for (const Entity* node : nodes)
        for (const Id id : node->get(keys::shape::materials))
            if (scene.find(id))
                materials.insert(id);
    return materials;
}

Entity withoutIdentity(Entity entity) {
    entity.id = Id::None;
    entity.assign(keys::origin, std::nullopt);
    return entity;
}

class Copier {
public:
    /// Gives the target's material that serves for one of the source's, or None to have it copied.
    using StandIn = std::function<Id(const Entity&)>;

    Copier(const Scene& target, const Scene& source, StandIn standIn)
        : source_(source), standIn_(std::move(standIn)), names_(target), next_(target.nextId()) {}

    Arrangement copy(const std::vector<Id>& tops) {
        Arrangement result;
        const std::vector<const Entity*> nodes = branchesOf(source_, tops);
        for (const Id id : materialsOf(source_, nodes))
            bringMaterial(id, result.edits);
        for (const Entity* node : nodes)
            ids_[node->id] = takeId();
        for (const Entity* node : nodes)
            result.edits.emplace_back(Add{copyOf(*node)});
        for (const Id top : tops)
            result.results.push_back(ids_.at(top));
        return result;
    }

    /// After copying within one scene, makes its variants say of the copies what they say of the originals.
    Edits extendVariants() {
        Edits edits;
        Edits stores = changeVariants(source_, [&](Id, Overrides& overrides) {
            Overrides copies;
            for (const auto& [shape, slots] : overrides.materials)
                if (const Id copy = renumbered(shape); copy != Id::None)
                    for (const Id material : slots)
                        copies.materials[copy].push_back(bringMaterial(material, edits));
            for (const auto& [node, isVisible] : overrides.visibility)
                if (ids_.contains(node))
                    copies.visibility[ids_.at(node)] = isVisible;
            overrides.fillFrom(copies);
        });
        append(edits, std::move(stores));
        return edits;
    }

private:
    Id bringMaterial(Id id, Edits& edits) {
        if (id == Id::None || ids_.contains(id))
            return renumbered(id);
        ids_[id] = standIn_(source_.at(id));
        if (ids_[id] == Id::None) {
            ids_[id] = takeId();
            edits.emplace_back(Add{copyOf(source_.at(id))});
        }
        return ids_[id];
    }

    Id takeId() { return std::exchange(next_, next_ + 1); }
    Id renumbered(Id id) const { return ids_.contains(id) ? ids_.at(id) : Id::None; }

    Entity copyOf(const Entity& original) {
        Entity copy = withoutIdentity(original);
        copy.id = ids_.at(original.id);
        if (ids_.contains(copy.parent))
            copy.parent = ids_.at(copy.parent);
        if (!copy.name().empty())
            copy.set(keys::name, names_.give(copy.name()));
        renumberReferences(copy, [this](Id id) { return renumbered(id); });
        return copy;
    }

    const Scene& source_;
    StandIn standIn_;
    NameGiver names_;
    Id next_;
    std::unordered_map<Id, Id> ids_;
};

} // namespace

Arrangement duplicateNodes(const Scene& scene, const std::vector<Id>& nodes, Materials materials) {
    Copier copier(scene, scene,
                  [&](const Entity& material) { return materials == Materials::Shared ? material.id : Id::None; });
    Arrangement result = copier.copy(outermost(scene, nodes));
    append(result.edits, copier.extendVariants());
    return result;
}

Scene excerptOf(const Scene& scene, const std::vector<Id>& nodes) {
    const std::vector<Id> tops = outermost(scene, nodes);
    const std::unordered_set<Id> isTop(tops.begin(), tops.end());
    const std::vector<const Entity*> branches = branchesOf(scene, tops);
    Edits edits;
    for (const Id material : materialsOf(scene, branches))
        edits.emplace_back(Add{scene.at(material)});
    for (const Entity* node : branches) {
        Entity copy = *node;
        if (isTop.contains(copy.id) && std::exchange(copy.parent, Id::None) != Id::None)
            setLocalMatrix(copy, worldMatrix(scene, copy.id));
        edits.emplace_back(Add{std::move(copy)});
    }
    return applyEdits(Scene(), edits).scene;
}

Arrangement pasteExcerpt(const Scene& scene, const Scene& excerpt) {
    std::multimap<std::string_view, const Entity*> byName;
    for (const Entity* material : scene.all(Kind::Material))
        byName.emplace(material->name(), material);
    const auto twinOf = [&](const Entity& material) {
        for (auto [each, end] = byName.equal_range(material.name()); each != end; ++each)
            if (withoutIdentity(*each->second) == withoutIdentity(material))
                return each->second->id;
        return Id::None;
    };
    return Copier(scene, excerpt, twinOf).copy(excerpt.childrenOf(Id::None));
}

} // namespace raystage
