#include "scenegraph/model/shading.h"

#include "scenegraph/model/corners.h"

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <numeric>
#include <tuple>

namespace raystage {
namespace {

using glm::vec3;

/// Calls `visit` with the corners on each distinct position, so that seams in the UVs leave no crease.
void forEachPoint(const MeshData& mesh, const std::function<void(const std::vector<Corner>&)>& visit) {
    const CornersByPoint cornersOn(mesh.triangles, mesh.positions.size(), std::identity());
    std::vector<std::uint32_t> vertices(mesh.positions.size());
    std::iota(vertices.begin(), vertices.end(), 0);
    const auto placeOf = [&](std::uint32_t vertex) {
        const vec3 position = mesh.positions[vertex];
        return std::tuple(position.x, position.y, position.z);
    };
    std::ranges::stable_sort(vertices, {}, placeOf);

    std::vector<Corner> around;
    for (std::size_t at = 0; at < vertices.size(); ++at) {
        for (const std::uint32_t corner : cornersOn[vertices[at]])
            around.push_back(cornerOf(mesh.positions, mesh.triangles, corner));
        if (at + 1 == vertices.size() || placeOf(vertices[at + 1]) != placeOf(vertices[at])) {
            visit(around);
            around.clear();
        }
    }
}

std::uint32_t copyVertex(MeshData& mesh, std::uint32_t vertex) {
    const auto copyIn = [&](auto&... arrays) { ((arrays.empty() ? void() : arrays.push_back(arrays[vertex])), ...); };
    copyIn(mesh.positions, mesh.normals, mesh.uvs, mesh.secondUvs, mesh.colors);
    return mesh.positions.size() - 1;
}

MeshData smoothed(const MeshData& source, float degrees) {
    const float leastCosine = std::cos(glm::radians(degrees)) - 1e-6f;
    MeshData mesh = source;
    mesh.normals.assign(mesh.positions.size(), vec3(0, 0, 1));
    forEachPoint(source, [&](const std::vector<Corner>& around) {
        // The corners of one vertex follow each other. It is copied for each further normal that they have.
        std::vector<std::uint32_t> versions;
        for (const Corner& corner : around) {
            const vec3 normal = smoothedNormal(
                corner, around, [&](const Corner& other) { return dot(corner.normal, other.normal) >= leastCosine; });
            std::uint32_t& vertex = mesh.triangles[corner.triangle()][corner.index % 3];
            if (versions.empty() || versions.front() != vertex) {
                versions = {vertex};
            } else if (const auto same =
                           isHub(around)
                               ? versions.end()
                               : std::ranges::find(versions, normal, [&](auto each) { return mesh.normals[each]; });
                       same != versions.end()) {
                vertex = *same;
            } else {
                vertex = versions.emplace_back(copyVertex(mesh, vertex));
            }
            mesh.normals[vertex] = normal;
        }
    });
    return mesh;
}

void turnInsideOut(MeshData& mesh) {
    for (glm::uvec3& triangle : mesh.triangles)
        std::swap(triangle.y, triangle.z);
    for (vec3& normal : mesh.normals)
        normal = -normal;
}

} // namespace

Mesh shadedMeshOf(const Entity& node) {
    const Mesh& mesh = node.get(keys::shape::mesh);
    const Shading shading = node.get(keys::shape::shading);
    const bool flips = node.get(keys::shape::flip);
    if (shading == Shading::Original && !flips)
        return mesh;
    const float angle = shading == Shading::Smooth ? node.get(keys::shape::smoothAngle) : 0;
    return mesh.variant({float(shading), angle, float(flips)}, [&] {
        MeshData data = shading == Shading::Smooth ? smoothed(*mesh, angle) : *mesh;
        if (shading == Shading::Flat)
            data.normals = {};
        if (flips)
            turnInsideOut(data);
        return data;
    });
}

} // namespace raystage
