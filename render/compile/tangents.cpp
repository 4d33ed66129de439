#include "render/compile/tangents.h"

#include "render/compile/conversions.h"

namespace raystage {

using namespace kernel;

std::vector<Float3> tangentsOf(const Mesh& mesh, const Float2* uvs) {
    std::vector<Float3> tangents(2 * mesh->positions.size());
    for (const glm::uvec3 triangle : mesh->triangles) {
        const auto position = [&](int corner) { return toKernel(mesh->positions[triangle[corner % 3]]); };
        const UvMapping<float> mapping{uvs[triangle.x], uvs[triangle.y] - uvs[triangle.x],
                                       uvs[triangle.z] - uvs[triangle.x]};
        const Float3 ofFace = mapping.tangentOf(position(1) - position(0), position(2) - position(0));
        for (int corner = 0; corner < 3; ++corner) {
            // Both the face's tangent and its angle at the vertex are taken in the plane across the vertex's normal.
            const Float3 n = normalize(toKernel(mesh->normals[triangle[corner]]));
            const auto across = [&](Float3 v) { return normalizeAnyLength(v - n * dot(n, v)); };
            const float cosine =
                dot(across(position(corner + 1) - position(corner)), across(position(corner + 2) - position(corner)));
            Float3& sum = tangents[2 * std::size_t(triangle[corner]) + mapping.isMirrored()];
            sum = sum + across(ofFace) * std::acos(clamp(cosine, -1, 1));
        }
    }
    for (Float3& tangent : tangents)
        tangent = normalize(tangent);
    return tangents;
}

} // namespace raystage
