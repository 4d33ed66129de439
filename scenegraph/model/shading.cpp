#include "scenegraph/model/shading.h"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <numeric>
#include <tuple>

namespace raystage {
namespace {

using glm::vec3;

/// A triangle at one of its vertices.
struct Corner {
    std::uint32_t index; ///< 3 x triangle + 0, 1 or 2
    vec3 normal;         ///< zero if the triangle has no area
    float angle;         ///< weighs it, so that the way polygons were cut does not matter
};

Corner cornerOf(const MeshData& mesh, std::uint32_t index) {
    const auto position = [&](std::uint32_t step) {
        return glm::dvec3(mesh.positions[mesh.triangles[index / 3][(index + step) % 3]]);
    };
    const glm::dvec3 a = position(1) - position(0), b = position(2) - position(0), normal = cross(a, b);
    const double size = length(normal);
    return {index, size > 0 ? normal / size : normal, float(std::atan2(size, dot(a, b)))};
}

/// Calls `visit` with the corners on each distinct position, so that seams in the UVs leave no crease.
void forEachPoint(const MeshData& mesh, const std::function<void(const std::vector<Corner>&)>& visit) {
    std::vector<std::uint32_t> starts(mesh.positions.size() + 1), corners(3 * mesh.triangles.size());
    const auto vertexAt = [&](std::uint32_t corner) { return mesh.triangles[corner / 3][corner % 3]; };
    for (std::uint32_t corner = 0; corner < corners.size(); ++corner)
        ++starts[vertexAt(corner)];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (std::uint32_t corner = 0; corner < corners.size(); ++corner)
        corners[--starts[vertexAt(corner)]] = corner;

    std::vector<std::uint32_t> vertices(mesh.positions.size());
    std::iota(vertices.begin(), vertices.end(), 0);
    const auto placeOf = [&](std::uint32_t vertex) {
        const vec3 position = mesh.positions[vertex];
        return std::tuple(position.x, position.y, position.z);
    };
    std::ranges::stable_sort(vertices, {}, placeOf);

    std::vector<Corner> around;
    for (std::size_t at = 0; at < vertices.size(); ++at) {
        for (std::uint32_t next = starts[vertices[at]]; next < starts[vertices[at] + 1]; ++next)
            around.push_back(cornerOf(mesh, corners[next]));
        if (at + 1 == vertices.size() || placeOf(vertices[at + 1]) != placeOf(vertices[at])) {
            visit(around);
            around.clear();
        }
    }
}

vec3 smoothNormal(const Corner& own, const std::vector<Corner>& around, float leastCosine) {
    vec3 sum(0);
    for (const Corner& other : around)
        if (dot(own.normal, other.normal) >= leastCosine)
            sum += other.normal * other.angle;
    return length(sum) > 1e-6f ? normalize(sum) : vec3(0);
}

std::uint32_t copyVertex(MeshData& mesh, std::uint32_t vertex) {
    const auto copyIn = [&](auto&... arrays) { ((arrays.empty() ? void() : arrays.push_back(arrays[vertex])), ...); };
    copyIn(mesh.positions, mesh.normals, mesh.uvs, mesh.secondUvs, mesh.colors);
    return mesh.positions.size() - 1;
}

MeshData smoothed(const MeshData& source, float degrees) {
    // Comparing all the faces round a point takes quadratic time. A point with more is the hub of a fan, and stays
    // flat.
    constexpr std::size_t mostFacesAtPoint = 512;
    const float leastCosine = std::cos(glm::radians(degrees)) - 1e-6f;
    MeshData mesh = source;
    mesh.normals.assign(mesh.positions.size(), vec3(0, 0, 1));
    forEachPoint(source, [&](const std::vector<Corner>& around) {
        // The corners of one vertex follow each other. It is copied for each further normal that they have.
        std::vector<std::uint32_t> versions;
        for (const Corner& corner : around) {
            const bool isHub = around.size() > mostFacesAtPoint;
            vec3 normal = isHub ? vec3(0) : smoothNormal(corner, around, leastCosine);
            if (normal == vec3(0))
                normal = corner.normal == vec3(0) ? vec3(0, 0, 1) : corner.normal;
            std::uint32_t& vertex = mesh.triangles[corner.index / 3][corner.index % 3];
            if (versions.empty() || versions.front() != vertex) {
                versions = {vertex};
            } else if (const auto same =
                           isHub ? versions.end()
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
