#include "scenegraph/presets/material_uses.h"

#include "scenegraph/model/names.h"

#include <algorithm>
#include <utility>

namespace raystage {
namespace {

MaterialSet materialsOf(const Entity* entity) {
    MaterialSet materials;
    if (!entity)
        return materials;
    for (const auto& [property, value] : entity->givenValues())
        if (property->target == Kind::Material && !property->takesAnyNode)
            materials.insert(referencesIn(value).begin(), referencesIn(value).end());
    materials.erase(Id::None);
    return materials;
}

using Replacements = std::unordered_map<Id, Id>;

Edits redirect(const Entity& user, const Replacements& replacements) {
    Edits edits;
    for (const auto& [property, value] : user.givenValues()) {
        std::vector<Id> ids(referencesIn(value).begin(), referencesIn(value).end());
        for (Id& id : ids)
            if (const auto found = replacements.find(id); found != replacements.end())
                id = found->second;
        if (!std::ranges::equal(ids, referencesIn(value)))
            edits.emplace_back(Set{user.id, property, property->type == Type::Reference ? Value(ids[0]) : Value(ids)});
    }
    return edits;
}

} // namespace

bool UseCounts::follow(const Scene& scene) {
    bool isChanged = false;
    for (const auto& [before, after] : scene.differencesFrom(scene_)) {
        const MaterialSet old = materialsOf(before), now = materialsOf(after);
        for (const Id material : old)
            --counts_[material];
        for (const Id material : now)
            ++counts_[material];
        isChanged |=
            old != now || (before && before->kind == Kind::Material) || (after && after->kind == Kind::Material);
    }
    scene_ = scene;
    return isChanged;
}

int UseCounts::of(Id material) const {
    const auto found = counts_.find(material);
    return found == counts_.end() ? 0 : found->second;
}

std::vector<Id> usersOf(const Scene& scene, const MaterialSet& materials) {
    std::vector<Id> users;
    for (const Entity* entity : scene.all())
        if (std::ranges::any_of(materialsOf(entity), [&](Id material) { return materials.contains(material); }))
            users.push_back(entity->id);
    return users;
}

Edits replaceEverywhere(const Scene& scene, const MaterialSet& materials, Id replacement) {
    Replacements replacements;
    for (const Id material : materials)
        replacements[material] = replacement;
    Edits edits;
    for (const Id user : usersOf(scene, materials))
        append(edits, redirect(scene.at(user), replacements));
    return edits;
}

Edits makeUnique(const Scene& scene, const MaterialSet& materials, const std::vector<Id>& users) {
    UseCounts counts;
    counts.follow(scene);
    NameGiver names(scene);
    std::unordered_map<Id, int> departed;
    Id next = scene.nextId();
    Edits edits;
    for (const Id user : users) {
        Replacements copies;
        for (const Id material : materialsOf(scene.find(user))) {
            // The last one to use it keeps it.
            if (!materials.contains(material) || !scene.find(material) || ++departed[material] == counts.of(material))
                continue;
            Entity copy = scene.at(material);
            copy.id = copies[material] = std::exchange(next, next + 1);
            copy.set(keys::name, names.give(copy.name().empty() ? "Material" : copy.name()));
            copy.assign(keys::origin, std::nullopt);
            edits.emplace_back(Add{std::move(copy)});
        }
        if (!copies.empty())
            append(edits, redirect(scene.at(user), copies));
    }
    return edits;
}

Edits removeUnusedMaterials(const Scene& scene) {
    UseCounts counts;
    counts.follow(scene);
    Edits edits;
    for (const Entity* material : scene.all(Kind::Material))
        if (counts.of(material->id) == 0)
            edits.emplace_back(Remove{material->id});
    return edits;
}

} // namespace raystage
