#include "scenegraph/arrange/copies.h"

#include "scenegraph/model/names.h"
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
        : target_(target), source_(source), standIn_(std::move(standIn)), names_(target), next_(target.nextId()) {}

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

    /// After copying, makes the target's variants say of the copies what their namesakes say of the originals.
    Edits extendVariants() {
        Edits edits;
        Edits stores = changeVariants(target_, [&](Id variant, Overrides& overrides) {
            const Entity* namesake = counterpartOf(target_.at(variant));
            const Overrides theirs = namesake ? overridesOf(source_, *namesake) : Overrides();
            Overrides copies;
            for (const auto& [shape, slots] : theirs.materials)
                if (const Id copy = renumbered(shape); copy != Id::None)
                    for (const Id material : slots)
                        copies.materials[copy].push_back(bringMaterial(material, edits));
            for (const auto& [node, isVisible] : theirs.visibility)
                if (ids_.contains(node))
                    copies.visibility[ids_.at(node)] = isVisible;
            overrides.fillFrom(copies);
        });
        append(edits, std::move(stores));
        return edits;
    }

private:
    const Entity* counterpartOf(const Entity& variant) const {
        if (&target_ == &source_)
            return &variant;
        const std::vector<const Entity*> variants = source_.all(Kind::Variant);
        const auto namesake = std::ranges::find(variants, variant.name(), &Entity::name);
        return namesake == variants.end() ? nullptr : *namesake;
    }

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

    const Scene &target_, &source_;
    StandIn standIn_;
    NameGiver names_;
    Id next_;
    std::unordered_map<Id, Id> ids_;
};

const Entity* currentVariant(const Scene& scene) {
    return scene.find(scene.render().get(keys::variant::current));
}

/// Adds the scene's variants to an excerpt, as far as they speak of its nodes.
Edits variantsFor(const Scene& excerpt, const Scene& scene) {
    Edits edits;
    std::set<Id> materials;
    for (const Entity* variant : scene.all(Kind::Variant)) {
        Overrides overrides = overridesOf(scene, *variant);
        const auto isLeftBehind = [&](const auto& entry) { return !excerpt.find(entry.first); };
        std::erase_if(overrides.materials, isLeftBehind);
        std::erase_if(overrides.visibility, isLeftBehind);
        for (const auto& [shape, slots] : overrides.materials)
            materials.insert(slots.begin(), slots.end());
        edits.emplace_back(Add{Entity(Kind::Variant, variant->id).set(keys::name, variant->name())});
        append(edits, storeOverrides(variant->id, overrides));
    }
    for (const Id id : materials)
        if (id != Id::None && !excerpt.find(id))
            edits.emplace_back(Add{scene.at(id)});
    if (const Entity* shown = currentVariant(scene))
        edits.emplace_back(setTo(Id::Render, keys::variant::current, shown->id));
    return edits;
}

/// Nodes that were copied while another variant was shown take on the look of the one that is shown now.
Edits fitToCurrentVariant(const Scene& scene, const Scene& excerpt, const Edits& pasting) {
    const Entity *shown = currentVariant(scene), *shownThen = currentVariant(excerpt);
    if (!shown || (shownThen && shownThen->name() == shown->name()))
        return {};
    const Scene pasted = applyEdits(scene, pasting).scene;
    Edits edits = applyOverrides(pasted, overridesOf(pasted, pasted.at(shown->id)));
    std::erase_if(edits, [&](const Edit& edit) { return scene.find(std::get<Set>(edit).id); });
    return edits;
}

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
    const Scene excerpt = applyEdits(Scene(), edits).scene;
    return applyEdits(excerpt, variantsFor(excerpt, scene)).scene;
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
    Copier copier(scene, excerpt, twinOf);
    Arrangement result = copier.copy(excerpt.childrenOf(Id::None));
    append(result.edits, copier.extendVariants());
    append(result.edits, fitToCurrentVariant(scene, excerpt, result.edits));
    return result;
}

} // namespace raystage
