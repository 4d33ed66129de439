#include "scenegraph/model/variants.h"

#include "scenegraph/model/names.h"
#include "scenegraph/model/overrides.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace raystage {
namespace {

std::set<Id> usedMaterials(const Scene& scene, Id exceptVariant) {
    std::set<Id> used;
    for (const Entity* variant : scene.all(Kind::Variant))
        if (variant->id != exceptVariant)
            for (const auto& [shape, slots] : overridesOf(scene, *variant).materials)
                used.insert(slots.begin(), slots.end());
    used.erase(Id::None);
    return used;
}

bool isPartOfTheLook(const Property* property) {
    return property->invalidates != Stage::Nothing;
}

bool looksTheSame(const Entity& one, const Entity& other) {
    return one == other || std::ranges::none_of(one.info().properties, [&](const Property* property) {
               return isPartOfTheLook(property) && one.value(*property) != other.value(*property);
           });
}

/// "Paint" and "Paint (Red)" both become "Paint (Blue)".
std::string nameOfCopy(const Scene& scene, std::string name, Id owner) {
    for (const Entity* variant : scene.all(Kind::Variant))
        if (const std::string suffix = fmt::format(" ({})", variant->name()); name.ends_with(suffix))
            name.resize(name.size() - suffix.size());
    return unusedName(scene, scene.find(owner) ? fmt::format("{} ({})", name, scene.at(owner).name()) : name);
}

Edits restoreLook(const Entity& material, const Entity& earlier) {
    Edits edits;
    for (const Property* property : material.info().properties)
        if (isPartOfTheLook(property) && material.value(*property) != earlier.value(*property))
            edits.emplace_back(Set{material.id, property,
                                   earlier.given(*property) ? std::optional(earlier.value(*property)) : std::nullopt});
    return edits;
}

} // namespace

Edits applyVariant(const Scene& scene, Id variant) {
    return applyOverrides(scene, overridesOf(scene, scene.at(variant)));
}

Edits showVariant(const Scene& scene, Id variant) {
    Edits edits = applyVariant(scene, variant);
    std::vector<const Entity*> changing;
    for (const Edit& edit : edits)
        changing.push_back(&scene.at(std::get<Set>(edit).id));
    const Overrides present = appearanceOf(scene, changing);
    append(edits, changeVariants(scene, [&](Id, Overrides& overrides) { overrides.fillFrom(present); }));
    edits.emplace_back(setTo(Id::Render, keys::variant::current, variant));
    return edits;
}

Edits addVariant(const Scene& scene, const Scene& captured, const std::string& name) {
    Edits edits{Add{Entity(Kind::Variant, scene.nextId()).set(keys::name, unusedVariantName(scene, name))}};
    append(edits, updateVariant(applyEdits(scene, edits).scene, captured, scene.nextId()));
    return edits;
}

Edits updateVariant(const Scene& scene, const Scene& captured, Id variant) {
    Edits edits = separateChangedMaterials(scene, captured, scene.at(variant).id);
    const Scene separated = applyEdits(scene, edits).scene;
    const Overrides present = appearanceOf(separated, separated.descendantsOf(Id::None));
    // What the others have no word on, they would now show as it is.
    append(edits, changeVariants(separated, [&](Id id, Overrides& overrides) {
               id == variant ? overrides.overlay(present) : overrides.fillFrom(present);
           }));
    edits.emplace_back(setTo(Id::Render, keys::variant::current, variant));
    return edits;
}

Edits useInAllVariants(const Scene& scene, const std::vector<const Entity*>& nodes) {
    const Overrides present = appearanceOf(scene, nodes);
    return changeVariants(scene, [&](Id, Overrides& overrides) { overrides.overlay(present); });
}

std::string unusedVariantName(const Scene& scene, const std::string& wanted, Id except) {
    std::set<std::string> taken;
    for (const Entity* variant : scene.all(Kind::Variant))
        if (variant->id != except)
            taken.insert(variant->name());
    return firstFreeName(wanted, [&](const std::string& name) { return taken.contains(name); });
}

Scene rememberMaterials(const Scene& scene, const Scene& captured) {
    Edits edits;
    for (const Id id : usedMaterials(scene, Id::None))
        edits.emplace_back(Add{(captured.find(id) ? captured : scene).at(id)});
    return applyEdits(Scene(), edits).scene;
}

std::vector<Id> changedMaterials(const Scene& scene, const Scene& captured, Id exceptVariant) {
    std::vector<Id> changed;
    std::ranges::copy_if(usedMaterials(scene, exceptVariant), std::back_inserter(changed),
                         [&](Id id) { return captured.find(id) && !looksTheSame(scene.at(id), captured.at(id)); });
    return changed;
}

Edits separateChangedMaterials(const Scene& scene, const Scene& captured, Id owner) {
    Edits edits;
    std::map<Id, Id> copies;
    Scene named = scene;
    for (const Id id : changedMaterials(scene, captured, owner)) {
        Entity copy = scene.at(id);
        copy.id = copies[id] = named.nextId();
        copy.set(keys::name, nameOfCopy(named, copy.name(), owner)).assign(keys::origin, std::nullopt);
        edits.emplace_back(Add{copy});
        named = applyEdits(named, {edits.back()}).scene;
        append(edits, restoreLook(scene.at(id), captured.at(id)));
    }
    if (copies.empty())
        return edits;
    Overrides appearance = appearanceOf(scene, scene.descendantsOf(Id::None));
    for (auto& [shape, slots] : appearance.materials)
        for (Id& material : slots)
            if (copies.contains(material))
                material = copies.at(material);
    append(edits, applyOverrides(scene, appearance));
    return edits;
}

std::vector<std::vector<Id>> distinctiveMaterials(const Scene& scene) {
    std::vector<Overrides> all;
    for (const Entity* variant : scene.all(Kind::Variant))
        all.push_back(overridesOf(scene, *variant));
    const auto isCommon = [&](Id shape, std::size_t slot, Id material) {
        return all.size() > 1 && std::ranges::all_of(all, [&](const Overrides& other) {
                   const auto found = other.materials.find(shape);
                   return found != other.materials.end() && slot < found->second.size() &&
                          found->second[slot] == material;
               });
    };
    std::vector<std::vector<Id>> lists;
    for (const Overrides& overrides : all) {
        std::set<Id> seen{Id::None};
        std::vector<Id>& list = lists.emplace_back();
        for (const auto& [shape, slots] : overrides.materials)
            for (std::size_t slot = 0; slot < slots.size(); ++slot)
                if (!isCommon(shape, slot, slots[slot]) && seen.insert(slots[slot]).second)
                    list.push_back(slots[slot]);
    }
    return lists;
}

} // namespace raystage
