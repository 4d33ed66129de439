#include "plugins/assimp/surface.h"

#include "plugins/assimp/triangulation.h"
#include "scenegraph/schema/error.h"

#include <glm/geometric.hpp>

#include <algorithm>

namespace raystage::importer {
namespace {

using glm::dvec3;
using glm::vec3;

struct Shape {
    std::vector<vec3> positions;
    std::vector<vec3> normals; ///< of any length, or none
};

vec3 toGlm(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
}

std::vector<vec3> morphed(const Part& part, const aiVector3D* base, aiVector3D* aiAnimMesh::* ofTarget) {
    std::vector<vec3> result(base ? part.mesh->mNumVertices : 0);
    std::transform(base, base + result.size(), result.begin(), toGlm);
    for (std::size_t index = 0; index < part.morphWeights.size(); ++index) {
        const aiAnimMesh& target = *part.mesh->mAnimMeshes[index];
        const auto weight = static_cast<float>(part.morphWeights[index]);
        if (weight != 0 && target.*ofTarget && target.mNumVertices == result.size())
            for (std::size_t vertex = 0; vertex < result.size(); ++vertex)
                result[vertex] += weight * toGlm((target.*ofTarget)[vertex] - base[vertex]);
    }
    return result;
}

/// Takes normals along with a transform. It needs no inverse, so a flattening transform is no trouble.
glm::dmat3 normalMatrixOf(const glm::dmat3& m) {
    return glm::dmat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])) * (determinant(m) < 0 ? -1.0 : 1.0);
}

void applySkin(const Part& part, Shape& shape) {
    // The last element of each sum is the sum of the weights.
    std::vector<glm::dmat4> sums(shape.positions.size(), glm::dmat4(0));
    for (std::size_t index = 0; index < part.bones.size(); ++index) {
        const aiBone& bone = *part.mesh->mBones[index];
        for (const aiVertexWeight& share : std::span(bone.mWeights, bone.mNumWeights))
            if (share.mVertexId < sums.size())
                sums[share.mVertexId] += part.bones[index] * double(share.mWeight);
    }
    for (std::size_t vertex = 0; vertex < sums.size(); ++vertex) {
        if (sums[vertex][3][3] <= 0)
            continue;
        const glm::dmat4 matrix = sums[vertex] / sums[vertex][3][3];
        shape.positions[vertex] = matrix * glm::dvec4(shape.positions[vertex], 1);
        if (!shape.normals.empty())
            shape.normals[vertex] = normalMatrixOf(matrix) * dvec3(shape.normals[vertex]);
    }
}

Shape posed(const Part& part, const glm::dmat4& transform) {
    Shape shape{morphed(part, part.mesh->mVertices, &aiAnimMesh::mVertices),
                morphed(part, part.mesh->mNormals, &aiAnimMesh::mNormals)};
    if (!part.bones.empty())
        applySkin(part, shape);
    for (vec3& position : shape.positions) {
        position = transform * glm::dvec4(position, 1);
        if (!std::isfinite(position.x + position.y + position.z))
            throw Error("a vertex has a position that is not a finite number");
    }
    const glm::dmat3 normalMatrix = normalMatrixOf(transform);
    for (vec3& normal : shape.normals) {
        const dvec3 turned = normalMatrix * dvec3(normal);
        normal = std::isnormal(length(turned)) ? normalize(turned) : dvec3(0);
    }
    return shape;
}

/// Joins the vertices that a part's triangles use with the equal ones that are there already.
void join(const Shape& shape, const aiVector3D* uvs, std::span<glm::uvec3> triangles, VertexTable<Vertex>& table) {
    constexpr std::uint32_t unseen = ~0u;
    std::vector<std::uint32_t> joined(shape.positions.size(), unseen);
    const auto indexOf = [&](unsigned source) {
        if (joined[source] == unseen) {
            const glm::vec2 uv = uvs ? glm::vec2(toGlm(uvs[source])) : glm::vec2(0);
            joined[source] =
                table.indexOf({shape.positions[source], shape.normals.empty() ? vec3(0) : shape.normals[source],
                               std::isfinite(uv.x + uv.y) ? uv : glm::vec2(0)});
        }
        return joined[source];
    };
    for (glm::uvec3& triangle : triangles)
        triangle = {indexOf(triangle.x), indexOf(triangle.y), indexOf(triangle.z)};
}

/// Returns whether there were also points or lines.
bool appendTriangles(const aiMesh& mesh, const Shape& shape, std::vector<glm::uvec3>& triangles) {
    bool hasOthers = mesh.mNumFaces == 0 && mesh.mNumVertices > 0;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
        const std::span<const unsigned> corners(face.mIndices, face.mNumIndices);
        if (std::ranges::any_of(corners, [&](unsigned corner) { return corner >= shape.positions.size(); }))
            throw Error("a face uses a vertex that the file does not have");
        hasOthers |= corners.size() < 3;
        triangulate(corners, shape.positions, triangles);
    }
    return hasOthers;
}

bool hasTint(const aiMesh& mesh) {
    return mesh.HasVertexColors(0) && std::ranges::any_of(std::span(mesh.mColors[0], mesh.mNumVertices),
                                                          [](aiColor4D c) { return std::min({c.r, c.g, c.b}) < 1; });
}

} // namespace

Surface buildSurface(std::span<const Part> parts, const glm::dmat4& transform, const std::string& name,
                     Report& report) {
    Surface surface;
    VertexTable<Vertex> table;
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const Part& part = parts[index];
        const Shape shape = concerning('"' + name + '"', [&] { return posed(part, transform); });
        const std::size_t first = surface.triangles.size();
        if (appendTriangles(*part.mesh, shape, surface.triangles))
            report.note("points and lines have no surface and were left out", name);
        if (hasTint(*part.mesh))
            report.note("vertex colours are not supported and were left out", name);
        const aiVector3D* uvs = part.mesh->mTextureCoords[part.uvSet];
        join(shape, uvs, std::span(surface.triangles).subspan(first), table);
        surface.smoothing.resize(surface.triangles.size(), part.smoothing);
        surface.hasNormals |= !shape.normals.empty();
        surface.hasUvs |= uvs != nullptr;
        if (index + 1 == parts.size() || parts[index + 1].material != part.material)
            surface.slotEnds.push_back(surface.triangles.size());
    }
    surface.vertices = std::move(table).take();
    if (determinant(transform) < 0)
        for (glm::uvec3& triangle : surface.triangles)
            std::swap(triangle.y, triangle.z);
    completeNormals(surface);
    return surface;
}

} // namespace raystage::importer
