#include "plugins/assimp/polygons.h"

#include "scenegraph/schema/srgb.h"

#include <utility>

namespace raystage::importer {

glm::dmat3 normalMatrixOf(const glm::dmat3& matrix) {
    return glm::dmat3(cross(matrix[1], matrix[2]), cross(matrix[2], matrix[0]), cross(matrix[0], matrix[1])) *
           (determinant(matrix) < 0 ? -1.0 : 1.0);
}

void applySkin(Polygons& polygons, std::span<const glm::dmat4> sums) {
    // The last element of a sum is the sum of the weights.
    const auto poseOf = [&](std::size_t point) {
        return point < sums.size() && sums[point][3][3] > 0 ? sums[point] / sums[point][3][3] : glm::dmat4(1);
    };
    std::vector<glm::vec3>& positions = *polygons.positions;
    for (std::size_t point = 0; point < positions.size(); ++point)
        positions[point] = poseOf(point) * glm::dvec4(positions[point], 1);

    Layer<glm::vec3>& normals = polygons.normals;
    if (!normals.values)
        return;
    // Corners that share a normal may follow different bones, so each gets its own.
    const bool isByCorner = !normals.indices.empty();
    std::vector<glm::vec3> turned(isByCorner ? normals.indices.size() : normals.values->size());
    for (std::size_t index = 0; index < turned.size(); ++index) {
        const std::size_t source = isByCorner ? std::exchange(normals.indices[index], index) : index;
        if (source < normals.values->size())
            turned[index] = normalMatrixOf(poseOf(isByCorner ? polygons.corners[index] : index)) *
                            glm::dvec3((*normals.values)[source]);
    }
    *normals.values = std::move(turned);
}

glm::vec4 fromSrgb(glm::vec4 color) {
    return {decodeSrgb(color.r), decodeSrgb(color.g), decodeSrgb(color.b), color.a};
}

} // namespace raystage::importer
