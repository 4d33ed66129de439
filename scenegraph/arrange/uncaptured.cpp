#include "scenegraph/arrange/uncaptured.h"

#include "scenegraph/model/overrides.h"

#include <algorithm>
#include <set>

namespace raystage {
namespace {

using Slot = std::pair<Id, std::size_t>;

/// Unlike overrides, it can have a word on any slots of a shape.
struct Choices {
    std::map<Slot, Id> materials;
    std::map<Id, bool> visibility;
};

Choices choicesOf(const Scene& scene, const Entity& variant) {
    const Overrides overrides = overridesOf(scene, variant);
    Choices choices{.visibility = overrides.visibility};
    for (const auto& [shape, slots] : overrides.materials)
        for (std::size_t slot = 0; slot < slots.size(); ++slot)
            choices.materials[{shape, slot}] = slots[slot];
    return choices;
}

template <class Map>
void keepCommon(Map& ours, const Map& theirs) {
    std::erase_if(ours, [&](const auto& entry) {
        const auto found = theirs.find(entry.first);
        return found == theirs.end() || found->second != entry.second;
    });
}

Choices expectedIn(const Scene& scene) {
    if (const Entity* current = scene.find(scene.render().get(keys::variant::current)))
        return choicesOf(scene, *current);
    std::optional<Choices> common;
    for (const Entity* variant : scene.all(Kind::Variant)) {
        const Choices choices = choicesOf(scene, *variant);
        if (!common)
            common = choices;
        keepCommon(common->materials, choices.materials);
        keepCommon(common->visibility, choices.visibility);
    }
    return common.value_or(Choices());
}

Choices changesIn(const Scene& scene) {
    const Choices expected = expectedIn(scene);
    Choices changes;
    for (const auto& [slot, material] : expected.materials) {
        const std::vector<Id>& slots = scene.at(slot.first).get(keys::shape::materials);
        const Id present = slot.second < slots.size() && scene.find(slots[slot.second]) ? slots[slot.second] : Id::None;
        if (present != material)
            changes.materials[slot] = present;
    }
    for (const auto& [node, isVisible] : expected.visibility)
        if (scene.at(node).get(keys::node::visible) != isVisible)
            changes.visibility[node] = !isVisible;
    return changes;
}

} // namespace

std::vector<Id> uncapturedNodes(const Scene& scene) {
    const Choices changes = changesIn(scene);
    std::set<Id> nodes;
    for (const auto& [slot, material] : changes.materials)
        nodes.insert(slot.first);
    for (const auto& [node, isVisible] : changes.visibility)
        nodes.insert(node);
    return {nodes.begin(), nodes.end()};
}

Edits captureInAllVariants(const Scene& scene) {
    const Choices changes = changesIn(scene);
    std::vector<const Entity*> shapes;
    shapes.reserve(changes.materials.size());
    for (const auto& [slot, material] : changes.materials)
        shapes.push_back(&scene.at(slot.first));
    const Overrides present{.materials = appearanceOf(scene, shapes).materials};
    return changeVariants(scene, [&](Id, Overrides& overrides) {
        overrides.fillFrom(present);
        for (const auto& [slot, material] : changes.materials) {
            std::vector<Id>& slots = overrides.materials[slot.first];
            slots.resize(std::max(slots.size(), slot.second + 1));
            slots[slot.second] = material;
        }
        overrides.overlay({.visibility = changes.visibility});
    });
}

} // namespace raystage
