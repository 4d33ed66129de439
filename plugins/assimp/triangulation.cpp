#include "plugins/assimp/triangulation.h"

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

#include <algorithm>

namespace raystage::importer {
namespace {

using glm::dvec2;
using glm::dvec3;

/// Positive if the way from a over b to c turns left.
double turn(dvec2 a, dvec2 b, dvec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// The corners as seen along the axis that is nearest to the polygon's normal, from where they run anticlockwise.
std::vector<dvec2> flatten(std::span<const unsigned> corners, std::span<const glm::vec3> positions) {
    const auto at = [&](std::size_t corner) { return dvec3(positions[corners[corner]]); };
    dvec3 normal(0);
    for (std::size_t corner = 2; corner < corners.size(); ++corner)
        normal += cross(at(corner - 1) - at(0), at(corner) - at(0));
    const dvec3 size = abs(normal);
    const int along = size.x > std::max(size.y, size.z) ? 0 : (size.y > size.z ? 1 : 2);
    std::vector<dvec2> points(corners.size());
    for (std::size_t corner = 0; corner < corners.size(); ++corner)
        points[corner] = {at(corner)[(along + 1) % 3], at(corner)[(along + 2) % 3] * (normal[along] < 0 ? -1 : 1)};
    return points;
}

/// A ring of corners from which ears are clipped, one triangle at a time.
class Ring {
public:
    explicit Ring(std::vector<dvec2> points) : points_(std::move(points)), links_(points_.size()) {
        const std::size_t count = points_.size();
        for (std::size_t corner = 0; corner < count; ++corner)
            links_[corner] = {(corner + count - 1) % count, (corner + 1) % count};
        for (std::size_t corner = 0; corner < count; ++corner)
            if (turnAt(corner) <= 0)
                inward_.push_back(corner);
    }

    /// Removes a corner, and returns it between its neighbours. A ring that crosses itself may have no true ear.
    std::array<std::size_t, 3> clip(std::size_t cornersLeft) {
        std::size_t tip = cursor_;
        if (!seek(tip, cornersLeft, [&](std::size_t corner) { return isEar(corner); }) &&
            !seek(tip, cornersLeft, [&](std::size_t corner) { return turnAt(corner) == 0; }))
            seek(tip, cornersLeft, [&](std::size_t corner) { return turnAt(corner) > 0; });
        const auto [before, after] = links_[tip];
        links_[before].after = after;
        links_[after].before = before;
        for (const std::size_t corner : {before, tip, after})
            if (corner == tip || turnAt(corner) > 0)
                std::erase(inward_, corner);
        cursor_ = links_[after].after; // going round, not fanning out, avoids slivers
        return {before, tip, after};
    }

private:
    struct Links {
        std::size_t before, after;
    };

    template <class Test>
    bool seek(std::size_t& corner, std::size_t cornersLeft, Test test) const {
        for (std::size_t tried = 0; tried < cornersLeft; ++tried, corner = links_[corner].after)
            if (test(corner))
                return true;
        return false;
    }

    double turnAt(std::size_t corner) const {
        return turn(points_[links_[corner].before], points_[corner], points_[links_[corner].after]);
    }

    bool isEar(std::size_t tip) const {
        const dvec2 a = points_[links_[tip].before], b = points_[tip], c = points_[links_[tip].after];
        // The bridge to a hole passes through the same point twice; that does not block the ear.
        const auto isInside = [&](std::size_t corner) {
            const dvec2 p = points_[corner];
            return p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0;
        };
        return a == b || b == c || (turn(a, b, c) > 0 && std::ranges::none_of(inward_, isInside));
    }

    std::vector<dvec2> points_;
    std::vector<Links> links_;
    std::vector<std::size_t> inward_; ///< only a corner that does not point outward can lie inside an ear
    std::size_t cursor_ = 0;
};

void splitQuad(std::span<const unsigned> corners, std::span<const glm::vec3> positions,
               std::vector<glm::uvec3>& triangles) {
    const auto edge = [&](int corner) { return dvec3(positions[corners[corner]] - positions[corners[0]]); };
    const int from = dot(cross(edge(1), edge(2)), cross(edge(2), edge(3))) < 0 ? 1 : 0;
    triangles.emplace_back(corners[from], corners[from + 1], corners[from + 2]);
    triangles.emplace_back(corners[from], corners[from + 2], corners[(from + 3) % 4]);
}

} // namespace

void triangulate(std::span<const unsigned> corners, std::span<const glm::vec3> positions,
                 std::vector<glm::uvec3>& triangles) {
    if (corners.size() == 3) {
        triangles.emplace_back(corners[0], corners[1], corners[2]);
    } else if (corners.size() == 4) {
        splitQuad(corners, positions, triangles);
    } else if (corners.size() > 4) {
        Ring ring(flatten(corners, positions));
        for (std::size_t left = corners.size(); left >= 3; --left) {
            const auto [a, b, c] = ring.clip(left);
            triangles.emplace_back(corners[a], corners[b], corners[c]);
        }
    }
}

} // namespace raystage::importer
