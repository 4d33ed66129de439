#include "render/compile/objects.h"

#include "render/compile/conversions.h"
#include "scenegraph/model/objects.h"
#include "scenegraph/model/primitives.h"

namespace raystage {
namespace {

template <class To, class From>
const To* viewOf(const std::vector<From>& values) {
    static_assert(sizeof(To) == sizeof(From));
    return values.empty() ? nullptr : reinterpret_cast<const To*>(values.data());
}

/// Where the unit sphere goes, if the node is an exact sphere. One that is squashed flat is left to its triangles.
std::optional<kernel::Placement<float>> exactSphereOf(const Entity& node, const glm::dmat4& toWorld) {
    if (node.kind != Kind::Sphere || !node.get(keys::shape::exact))
        return std::nullopt;
    kernel::Placement<float> placement = toPlacement(toWorld);
    const float radius = node.get(keys::shape::radius);
    auto& [x, y, z] = placement.linear;
    x = x * radius, y = y * radius, z = z * radius;
    return isInvertible(placement.linear) ? std::optional(placement) : std::nullopt;
}

} // namespace

ObjectTable::ObjectTable(const Scene& scene) {
    for (const auto& [node, toWorld] : visibleNodes(scene, Family::Shape)) {
        const auto addPart = [&](std::size_t slot, const kernel::Part& part) {
            nodes.push_back(node->id);
            materials.push_back(materialNamedBy(*node, slot));
            objectByNode_.emplace(node->id, objects.size() - 1);
            parts.push_back(part);
        };
        if (const auto sphere = exactSphereOf(*node, toWorld)) {
            objects.emplace_back(Mesh(), parts.size(), 1);
            addPart(0, {.toWorld = *sphere, .triangleCount = 1});
            continue;
        }
        const Mesh mesh = meshOf(*node);
        if (mesh->triangles.empty())
            continue;
        objects.emplace_back(mesh, parts.size(), mesh->slotEnds.size());
        for (std::size_t slot = 0; slot < mesh->slotEnds.size(); ++slot) {
            // An empty slot at the end still points into the array, so that it can be copied to a device.
            const std::size_t first = std::min<std::size_t>(mesh.slotBegin(slot), mesh->triangles.size() - 1);
            addPart(slot, {.toWorld = toPlacement(toWorld),
                           .triangles = viewOf<kernel::Triangle>(mesh->triangles) + first,
                           .positions = viewOf<kernel::Float3>(mesh->positions),
                           .normals = viewOf<kernel::Float3>(mesh->normals),
                           .uvs = viewOf<kernel::Float2>(mesh->uvs),
                           .secondUvs = viewOf<kernel::Float2>(mesh->secondUvs),
                           .colors = viewOf<kernel::Rgba<float>>(mesh->colors),
                           .triangleCount = mesh->slotEnds[slot] - mesh.slotBegin(slot)});
        }
    }
    listPartsByMaterial();
}

bool ObjectTable::place(const Scene& scene, Id top, std::vector<std::uint32_t>& moved) {
    for (const auto& [node, toWorld] : visibleNodes(scene, Family::Shape, top)) {
        const auto found = objectByNode_.find(node->id);
        if (found == objectByNode_.end())
            continue;
        const Object& object = objects[found->second];
        const auto sphere = exactSphereOf(*node, toWorld);
        if (sphere.has_value() != parts[object.firstPart].isSphere())
            return false;
        for (kernel::Part& part : std::span(&parts[object.firstPart], object.partCount))
            part.toWorld = sphere.value_or(toPlacement(toWorld));
        moved.push_back(found->second);
    }
    return true;
}

void ObjectTable::reassign(const Scene& scene, std::span<const Id> shapes) {
    for (const Id shape : shapes)
        if (const auto found = objectByNode_.find(shape); found != objectByNode_.end())
            for (std::uint32_t slot = 0; slot < objects[found->second].partCount; ++slot)
                materials[objects[found->second].firstPart + slot] = materialNamedBy(scene.at(shape), slot);
    listPartsByMaterial();
}

void ObjectTable::listPartsByMaterial() {
    partsByMaterial.clear();
    for (std::uint32_t part = 0; part < parts.size(); ++part)
        partsByMaterial[materials[part]].push_back(part);
}

} // namespace raystage
