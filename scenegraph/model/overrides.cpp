#include "scenegraph/model/overrides.h"

#include <algorithm>

namespace raystage {
namespace {

using namespace keys;

/// One for every slot, also where the shape's list stops short.
std::vector<Id> slotsOf(const Scene& scene, const Entity& node) {
    std::vector<Id> materials = node.get(shape::materials);
    materials.resize(std::max({materials.size(), node.get(shape::mesh)->slotEnds.size(), std::size_t(1)}));
    std::ranges::replace_if(materials, [&](Id id) { return !scene.find(id); }, Id::None);
    return materials;
}

bool isShape(const Entity* node) {
    return node && node->info().family == Family::Shape;
}

Set listOrDefault(Id variant, const Key<std::vector<Id>>& key, std::vector<Id> ids) {
    return ids.empty() ? Set{variant, &key} : setTo(variant, key, std::move(ids));
}

} // namespace

void Overrides::overlay(const Overrides& others) {
    Overrides joined = others;
    joined.fillFrom(*this);
    *this = std::move(joined);
}

void Overrides::fillFrom(const Overrides& others) {
    for (const auto& [shape, theirs] : others.materials)
        if (std::vector<Id>& ours = materials[shape]; ours.size() < theirs.size())
            ours.insert(ours.end(), theirs.begin() + std::ssize(ours), theirs.end());
    visibility.insert(others.visibility.begin(), others.visibility.end());
}

Overrides overridesOf(const Scene& scene, const Entity& variant) {
    Overrides overrides, throughGroups;
    const std::vector<Id>&objects = variant.get(variant::objects), &materials = variant.get(variant::materials);
    for (std::size_t place = 0; place < objects.size() && !materials.empty(); ++place) {
        const Id named = materials[std::min(place, materials.size() - 1)];
        const Id material = scene.find(named) ? named : Id::None;
        if (const Entity* node = scene.find(objects[place]); isShape(node))
            overrides.materials[node->id].push_back(material);
        else if (node)
            for (const Entity* part : scene.descendantsOf(node->id))
                if (isShape(part))
                    throughGroups.materials[part->id].assign(slotsOf(scene, *part).size(), material);
    }
    overrides.fillFrom(throughGroups);
    for (const auto* list : {&variant::show, &variant::hide})
        for (const Id id : variant.get(*list))
            if (scene.find(id))
                overrides.visibility[id] = list == &variant::show;
    return overrides;
}

Overrides appearanceOf(const Scene& scene, const std::vector<const Entity*>& nodes) {
    Overrides appearance;
    for (const Entity* node : nodes) {
        if (node->kind != Kind::Camera)
            appearance.visibility[node->id] = node->get(node::visible);
        if (isShape(node))
            appearance.materials[node->id] = slotsOf(scene, *node);
    }
    return appearance;
}

Edits storeOverrides(Id variant, const Overrides& overrides) {
    std::vector<Id> objects, materials, shown, hidden;
    for (const auto& [shape, slots] : overrides.materials) {
        objects.insert(objects.end(), slots.size(), shape);
        materials.insert(materials.end(), slots.begin(), slots.end());
    }
    for (const auto& [node, isVisible] : overrides.visibility)
        (isVisible ? shown : hidden).push_back(node);
    return {listOrDefault(variant, variant::objects, std::move(objects)),
            listOrDefault(variant, variant::materials, std::move(materials)),
            listOrDefault(variant, variant::show, std::move(shown)),
            listOrDefault(variant, variant::hide, std::move(hidden))};
}

Edits changeVariants(const Scene& scene, const std::function<void(Id, Overrides&)>& change) {
    Edits edits;
    for (const Entity* variant : scene.all(Kind::Variant)) {
        const Overrides before = overridesOf(scene, *variant);
        Overrides after = before;
        change(variant->id, after);
        if (after != before)
            append(edits, storeOverrides(variant->id, after));
    }
    return edits;
}

Edits applyOverrides(const Scene& scene, const Overrides& overrides) {
    Edits edits;
    for (const auto& [id, wanted] : overrides.materials) {
        std::vector<Id> slots = slotsOf(scene, scene.at(id));
        slots.resize(std::max(slots.size(), wanted.size()));
        if (std::equal(wanted.begin(), wanted.end(), slots.begin()))
            continue;
        std::ranges::copy(wanted, slots.begin());
        edits.emplace_back(setTo(id, shape::materials, std::move(slots)));
    }
    for (const auto& [id, isVisible] : overrides.visibility)
        if (scene.at(id).get(node::visible) != isVisible)
            edits.emplace_back(isVisible ? Set{id, &node::visible} : setTo(id, node::visible, false));
    return edits;
}

} // namespace raystage
