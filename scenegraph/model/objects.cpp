#include "scenegraph/model/objects.h"

#include "scenegraph/model/primitives.h"
#include "scenegraph/model/transform.h"
#include "scenegraph/schema/launch.h"

#include <ranges>
#include <unordered_map>

namespace raystage {
namespace {

/// One flag for each vertex. Bytes are several times quicker to set than bits.
std::vector<std::uint8_t> usedVertices(const Mesh& mesh) {
    std::vector<std::uint8_t> used(mesh->positions.size());
    std::uint8_t* flags = used.data();
    for (const glm::uvec3 triangle : mesh->triangles)
        flags[triangle.x] = flags[triangle.y] = flags[triangle.z] = 1;
    return used;
}

[[gnu::flatten]] double areaOfTriangles(std::span<const glm::uvec3> triangles, const glm::vec3* positions,
                                        const glm::dmat3& m) {
    // The cofactor matrix takes a cross product to the world.
    const glm::dmat3 cofactors(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    double twice = 0;
    for (const glm::uvec3& triangle : triangles) {
        const glm::dvec3 a = positions[triangle.x], b = positions[triangle.y], c = positions[triangle.z];
        twice += length(cofactors * cross(b - a, c - a));
    }
    return twice / 2;
}

/// For the families that have few members even in a large scene, which is then not walked.
std::vector<PlacedNode> visibleByKind(const Scene& scene, Family family) {
    std::vector<PlacedNode> found;
    for (const KindInfo& info : allKinds())
        if (info.family == family)
            for (const Entity* node : scene.all(info.kind))
                if (isShown(scene, node->id))
                    found.push_back({node, worldMatrix(scene, node->id)});
    return found;
}

} // namespace

std::vector<PlacedNode> visibleNodes(const Scene& scene, Family family, Id top) {
    if (top == Id::None && (family == Family::Light || family == Family::Camera))
        return visibleByKind(scene, family);
    if (!isShown(scene, top))
        return {};
    std::vector<PlacedNode> found;
    std::vector<PlacedNode> pending{{scene.find(top), worldMatrix(scene, top)}};
    while (!pending.empty()) {
        const PlacedNode placed = pending.back();
        pending.pop_back();
        if (placed.node && placed.node->info().family == family)
            found.push_back(placed);
        const std::vector<Id> children = scene.childrenOf(placed.node ? placed.node->id : Id::None);
        for (const Id id : children | std::views::reverse)
            if (const Entity& child = scene.at(id); child.get(keys::node::visible))
                pending.push_back({&child, placed.toWorld * localMatrix(child)});
    }
    return found;
}

bool isShown(const Scene& scene, Id node) {
    for (const Entity* entity = scene.find(node); entity; entity = scene.find(entity->parent))
        if (!entity->get(keys::node::visible))
            return false;
    return true;
}

Bounds boundsOf(std::span<const PlacedNode> shapes, const glm::dmat4& view) {
    Bounds bounds;
    std::unordered_map<std::string, std::vector<std::uint8_t>> usedByMesh;
    for (const auto& [node, toWorld] : shapes) {
        const Mesh mesh = meshOf(*node);
        const auto [entry, isNew] = usedByMesh.try_emplace(mesh.digest());
        if (isNew)
            entry->second = usedVertices(mesh);
        const glm::dmat4x3 matrix(view * toWorld);
        Bounds own = bounds; // the result would be stored at every step
        for (auto isUsed = entry->second.begin(); const glm::vec3 position : mesh->positions)
            if (*isUsed++ != 0)
                own.include(matrix * glm::dvec4(position, 1));
        bounds = own;
    }
    return bounds;
}

std::uint64_t triangleCountOf(std::span<const PlacedNode> shapes) {
    std::uint64_t count = 0;
    for (const PlacedNode& shape : shapes)
        count += meshOf(*shape.node)->triangles.size();
    return count;
}

double areaOf(std::span<const PlacedNode> shapes) {
    double area = 0;
    for (const auto& [node, toWorld] : shapes) {
        const Mesh mesh = meshOf(*node);
        const std::span all(mesh->triangles), half = all.first(all.size() / 2);
        auto ofHalf = std::async(launchFor(half.size_bytes()), areaOfTriangles, half, mesh->positions.data(), toWorld);
        area += areaOfTriangles(all.subspan(half.size()), mesh->positions.data(), toWorld);
        area += ofHalf.get();
    }
    return area;
}

const Entity* activeCamera(const Scene& scene) {
    if (const Entity* chosen = scene.find(scene.render().get(keys::render::camera)))
        return chosen;
    const std::vector<const Entity*> cameras = scene.all(Kind::Camera);
    return cameras.empty() ? nullptr : cameras.front();
}

Id materialNamedBy(const Entity& shape, std::size_t slot) {
    const std::vector<Id>& slots = shape.get(keys::shape::materials);
    return slot < slots.size() ? slots[slot] : Id::None;
}

Id materialIn(const Scene& scene, const Entity& shape, std::size_t slot) {
    const Id material = materialNamedBy(shape, slot);
    return scene.find(material) ? material : Id::None;
}

bool givesLight(const Entity& material) {
    return material.get(keys::material::emission) * material.get(keys::material::emissionStrength) != glm::dvec3(0);
}

} // namespace raystage
