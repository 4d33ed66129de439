#include "plugins/assimp/smoothing.h"

#include "plugins/assimp/vertex_table.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <numeric>

namespace raystage::importer {
namespace {

using glm::vec3;

/// Faces that meet at more than 30 degrees keep a sharp edge, as with Blender's Auto Smooth.
constexpr float cosineOfSharpEdge = 0.866f;
/// Comparing all faces round a point takes quadratic time. A point with more is the hub of a fan, and stays flat.
constexpr std::size_t mostFacesAtPoint = 512;

/// For each distinct position, the corners (3 x triangle + 0, 1 or 2) that lie on it.
class CornersByPoint {
public:
    explicit CornersByPoint(const Surface& surface) : corners_(3 * surface.triangles.size()) {
        VertexTable points;
        std::vector<std::uint32_t> pointOf(surface.vertices.size());
        std::ranges::transform(surface.vertices.positions, pointOf.begin(),
                               [&](vec3 position) { return points.indexOf({position}); });
        const auto pointAt = [&](std::uint32_t corner) { return pointOf[surface.triangles[corner / 3][corner % 3]]; };
        starts_.resize(points.vertices().size() + 1);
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

struct Facet {
    vec3 normal; ///< zero if it has no area
    float angle; ///< at the point in question, so that the way polygons were cut does not matter
    int group;
};

Facet facetAt(const Surface& surface, std::uint32_t corner) {
    const auto position = [&](std::uint32_t step) {
        return glm::dvec3(surface.vertices.positions[surface.triangles[corner / 3][(corner % 3 + step) % 3]]);
    };
    const glm::dvec3 a = position(1) - position(0), b = position(2) - position(0), normal = cross(a, b);
    const double size = length(normal);
    return {size > 0 ? normal / size : normal, std::atan2(float(size), float(dot(a, b))),
            surface.smoothing[corner / 3]};
}

bool areSmoothedTogether(const Facet& own, const Facet& other, bool groupsAreMasks) {
    if (groupsAreMasks)
        return (own.group & other.group) != 0;
    return other.group == own.group &&
           (own.group != smoothByAngle || dot(own.normal, other.normal) >= cosineOfSharpEdge);
}

vec3 smoothedNormal(const Facet& own, std::span<const Facet> around, bool groupsAreMasks) {
    vec3 sum(0);
    if (own.group != flatShading && around.size() <= mostFacesAtPoint)
        for (const Facet& other : around)
            if (areSmoothedTogether(own, other, groupsAreMasks))
                sum += other.normal * other.angle;
    if (length(sum) > 1e-6f)
        return normalize(sum);
    return own.normal == vec3(0) ? vec3(0, 0, 1) : own.normal;
}

} // namespace

void completeNormals(Surface& surface) {
    const std::vector<vec3>& given = surface.vertices.normals;
    if (given.empty() ? std::ranges::all_of(surface.smoothing, [](int group) { return group == flatShading; })
                      : std::ranges::count(given, vec3(0)) == 0)
        return;

    const CornersByPoint points(surface);
    VertexTable table;
    std::vector<glm::uvec3> triangles(surface.triangles.size());
    std::vector<Facet> around;
    for (std::size_t point = 0; point < points.size(); ++point) {
        const std::span<const std::uint32_t> corners = points[point];
        around.resize(corners.size());
        std::ranges::transform(corners, around.begin(), [&](std::uint32_t corner) { return facetAt(surface, corner); });
        for (std::size_t index = 0; index < corners.size(); ++index) {
            const std::uint32_t corner = corners[index];
            Vertex vertex = surface.vertices[surface.triangles[corner / 3][corner % 3]];
            if (vertex.normal == vec3(0))
                vertex.normal = smoothedNormal(around[index], around, surface.groupsAreMasks);
            triangles[corner / 3][corner % 3] = table.indexOf(vertex);
        }
    }
    surface.vertices = std::move(table).take();
    surface.triangles = std::move(triangles);
}

} // namespace raystage::importer
