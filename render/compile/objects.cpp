#include "render/compile/objects.h"

#include "render/compile/conversions.h"
#include "scenegraph/model/objects.h"
#include "scenegraph/model/primitives.h"

#include <fmt/format.h>

namespace raystage {
namespace {

template <class To, class From>
const To* viewOf(const std::vector<From>& values) {
    static_assert(sizeof(To) == sizeof(From));
    return values.empty() ? nullptr : reinterpret_cast<const To*>(values.data());
}

} // namespace

ObjectTable::ObjectTable(const Scene& scene) {
    for (const auto& [node, toWorld] : visibleNodes(scene, Family::Shape)) {
        const Mesh mesh = meshOf(*node);
        if (mesh->triangles.empty())
            continue;
        objects.emplace_back(mesh, parts.size());
        const std::vector<Id>& slots = node->get(keys::shape::materials);
        for (std::size_t slot = 0; slot < mesh->slotEnds.size(); ++slot) {
            materials.push_back(slot < slots.size() ? slots[slot] : Id::None);
            parts.push_back({.toWorld = toPlacement(toWorld),
                             .positions = viewOf<kernel::Float3>(mesh->positions),
                             .normals = viewOf<kernel::Float3>(mesh->normals),
                             .uvs = viewOf<kernel::Float2>(mesh->uvs),
                             .triangles = viewOf<kernel::Triangle>(mesh->triangles) + mesh.slotBegin(slot),
                             .triangleCount = mesh->slotEnds[slot] - mesh.slotBegin(slot),
                             .node = fmt::underlying(node->id)});
        }
    }
}

} // namespace raystage
