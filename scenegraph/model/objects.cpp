#include "scenegraph/model/objects.h"

#include "scenegraph/model/primitives.h"
#include "scenegraph/model/transform.h"

#include <ranges>
#include <unordered_map>

namespace raystage {
namespace {

std::vector<glm::vec3> usedPositions(const Mesh& mesh) {
    std::vector<bool> used(mesh->positions.size());
    for (const glm::uvec3 triangle : mesh->triangles)
        used[triangle.x] = used[triangle.y] = used[triangle.z] = true;
    std::vector<glm::vec3> positions;
    for (std::size_t vertex = 0; vertex < used.size(); ++vertex)
        if (used[vertex])
            positions.push_back(mesh->positions[vertex]);
    return positions;
}

} // namespace

std::vector<PlacedNode> visibleNodes(const Scene& scene, Family family, Id top) {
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
    std::unordered_map<std::string, std::vector<glm::vec3>> positionsByMesh;
    for (const auto& [node, toWorld] : shapes) {
        const Mesh mesh = meshOf(*node);
        const auto [entry, isNew] = positionsByMesh.try_emplace(mesh.digest());
        if (isNew)
            entry->second = usedPositions(mesh);
        const glm::dmat4x3 matrix(view * toWorld);
        for (const glm::vec3 position : entry->second)
            bounds.include(matrix * glm::dvec4(position, 1));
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
        const glm::dmat3 linear(toWorld);
        for (const glm::uvec3 triangle : mesh->triangles) {
            const glm::dvec3 a = mesh->positions[triangle.x], b = mesh->positions[triangle.y],
                             c = mesh->positions[triangle.z];
            area += length(cross(linear * (b - a), linear * (c - a))) / 2;
        }
    }
    return area;
}

const Entity* activeCamera(const Scene& scene) {
    if (const Entity* chosen = scene.find(scene.render().get(keys::render::camera)))
        return chosen;
    const std::vector<const Entity*> cameras = scene.all(Kind::Camera);
    return cameras.empty() ? nullptr : cameras.front();
}

bool givesLight(const Entity& material) {
    return material.get(keys::material::emission) * material.get(keys::material::emissionStrength) != glm::dvec3(0);
}

} // namespace raystage
