#pragma once

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include <cmath>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

// Smooth normals from the faces that meet at a point.
namespace raystage {

/// A triangle at one of its vertices.
struct Corner {
    std::uint32_t index; ///< 3 x triangle + 0, 1 or 2
    glm::vec3 normal;    ///< zero if the triangle has no area
    float angle;         ///< weighs it, so that the way polygons were cut does not matter

    std::uint32_t triangle() const { return index / 3; }
};

inline Corner cornerOf(std::span<const glm::vec3> positions, std::span<const glm::uvec3> triangles,
                       std::uint32_t index) {
    const auto position = [&](std::uint32_t step) {
        return glm::dvec3(positions[triangles[index / 3][(index % 3 + step) % 3]]);
    };
    const glm::dvec3 a = position(1) - position(0), b = position(2) - position(0), normal = cross(a, b);
    const double size = length(normal);
    return {index, size > 0 ? normal / size : normal, std::atan2(float(size), float(dot(a, b)))};
}

/// For each point, the indices of the corners that lie on it.
class CornersByPoint {
public:
    /// `pointOf` gives each vertex a number below `pointCount`.
    CornersByPoint(std::span<const glm::uvec3> triangles, std::size_t pointCount, const auto& pointOf)
        : corners_(3 * triangles.size()), starts_(pointCount + 1) {
        const auto pointAt = [&](std::uint32_t corner) { return pointOf(triangles[corner / 3][corner % 3]); };
        for (std::uint32_t corner = 0; corner < corners_.size(); ++corner)
            ++starts_[pointAt(corner)];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        for (std::uint32_t corner = 0; corner < corners_.size(); ++corner)
            corners_[--starts_[pointAt(corner)]] = corner;
    }

    std::size_t size() const { return starts_.size() - 1; }
    std::span<const std::uint32_t> operator[](std::size_t point) const {
        return std::span(corners_).subspan(starts_[point], starts_[point + 1] - starts_[point]);
    }

private:
    std::vector<std::uint32_t> corners_, starts_;
};

/// Comparing all the faces round a point takes quadratic time. A point with more is the hub of a fan, and stays flat.
inline bool isHub(std::span<const Corner> around) {
    constexpr std::size_t mostFaces = 512;
    return around.size() > mostFaces;
}

/// The mean normal of the corners that `isJoined` accepts, or failing that the corner's own. It is never zero.
glm::vec3 smoothedNormal(const Corner& own, std::span<const Corner> around, const auto& isJoined) {
    glm::vec3 sum(0);
    if (!isHub(around))
        for (const Corner& other : around)
            if (isJoined(other))
                sum += other.normal * other.angle;
    if (length(sum) > 1e-6f)
        return normalize(sum);
    return own.normal == glm::vec3(0) ? glm::vec3(0, 0, 1) : own.normal;
}

} // namespace raystage
