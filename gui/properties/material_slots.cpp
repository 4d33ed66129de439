#include "gui/properties/material_slots.h"

#include "gui/document/commands.h"
#include "scenegraph/model/names.h"
#include "scenegraph/model/objects.h"

#include <map>

namespace raystage {
namespace {

std::size_t slotCountOf(const Entity& shape) {
    return shape.kind == Kind::Mesh ? shape.get(keys::shape::mesh)->slotEnds.size() : 1;
}

} // namespace

std::vector<SlotGroup> slotGroupsOf(const Scene& scene, const std::vector<Id>& nodes) {
    std::vector<const Entity*> shapes = withDescendants(scene, nodes);
    std::erase_if(shapes, [](const Entity* node) { return node->info().family != Family::Shape; });
    std::vector<SlotGroup> groups;
    std::map<Id, std::size_t> groupOfMaterial;
    for (const Entity* shape : shapes) {
        for (std::size_t slot = 0; slot < slotCountOf(*shape); ++slot) {
            const Id material = materialIn(scene, *shape, slot);
            const std::size_t group =
                shapes.size() == 1 ? slot : groupOfMaterial.try_emplace(material, groups.size()).first->second;
            if (group == groups.size())
                groups.push_back({material, {}});
            groups[group].members.push_back({shape->id, slot});
        }
    }
    return groups;
}

Edits assignMaterial(const Scene& scene, const SlotGroup& group, Id material) {
    if (material == group.material)
        return {};
    std::map<Id, std::vector<Id>> materialsByShape;
    for (const auto& [shape, slot] : group.members) {
        std::vector<Id>& materials =
            materialsByShape.try_emplace(shape, scene.at(shape).get(keys::shape::materials)).first->second;
        materials.resize(std::max(materials.size(), slot + 1));
        materials[slot] = material;
    }
    Edits edits;
    for (const auto& [shape, materials] : materialsByShape)
        edits.emplace_back(setTo(shape, keys::shape::materials, materials));
    return edits;
}

Edits assignNewMaterial(const Scene& scene, const SlotGroup& group) {
    Entity material = group.material == Id::None ? Entity(Kind::Material) : scene.at(group.material);
    material.id = scene.nextId();
    material.set(keys::name, unusedName(scene, material.name().empty() ? "Material" : material.name()));
    Edits edits{Add{material}};
    append(edits, assignMaterial(scene, group, material.id));
    return edits;
}

} // namespace raystage
