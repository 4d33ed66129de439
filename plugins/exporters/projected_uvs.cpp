#include "plugins/exporters/projected_uvs.h"

#include "scenegraph/model/primitives.h"

#include <algorithm>

namespace raystage {
namespace {

/// One that is exported.
bool hasImage(const Entity& material) {
    using namespace keys::material;
    return std::ranges::any_of(maps, [&](const TextureSlot* slot) {
        return slot != &bumpMap && material.get(slot->image).isFile() &&
               material.get(slot->coordinates) != Coordinates::Box;
    });
}

/// As `kernel::boxMapping`, which plugins cannot reach. A test renders both.
glm::vec2 projected(glm::vec3 point, glm::vec3 normal) {
    const glm::vec3 size = abs(normal), sign = mix(glm::vec3(1), glm::vec3(-1), lessThan(normal, glm::vec3(0)));
    if (size.z >= size.x && size.z >= size.y)
        return {point.x * sign.z, point.y};
    return {size.x > size.y ? point.y * sign.x : -point.x * sign.y, point.z};
}

} // namespace

bool needsProjectedUvs(const Scene& scene, const Entity& shape) {
    const Mesh mesh = meshOf(shape);
    for (std::size_t slot = 0; mesh->uvs.empty() && slot < mesh->slotEnds.size(); ++slot)
        if (const Entity* material = scene.find(materialNamedBy(shape, slot)); material && hasImage(*material))
            return true;
    return false;
}

glm::vec3 scaleOf(const glm::dmat4& toWorld) {
    return {length(toWorld[0]), length(toWorld[1]), length(toWorld[2])};
}

MeshData withProjectedUvs(const MeshData& mesh, glm::vec3 scale) {
    MeshData result{.slotEnds = mesh.slotEnds};
    for (const glm::uvec3 corners : mesh.triangles) {
        const auto at = [&](int corner) { return mesh.positions[corners[corner]] * scale; };
        const glm::vec3 normal = cross(at(1) - at(0), at(2) - at(0));
        result.triangles.push_back(glm::uvec3(0, 1, 2) + std::uint32_t(result.positions.size()));
        for (int corner = 0; corner < 3; ++corner) {
            const auto copy = [&](auto array) {
                if (!(mesh.*array).empty())
                    (result.*array).push_back((mesh.*array)[corners[corner]]);
            };
            copy(&MeshData::positions), copy(&MeshData::normals), copy(&MeshData::secondUvs), copy(&MeshData::colors);
            result.uvs.push_back(projected(at(corner), normal));
        }
    }
    return result;
}

} // namespace raystage
