#include "plugins/assimp/smoothing.h"

#include "plugins/assimp/vertex_table.h"
#include "scenegraph/model/corners.h"

#include <algorithm>

namespace raystage::importer {
namespace {

using glm::vec3;

/// Faces that meet at more than 30 degrees keep a sharp edge, as with Blender's Auto Smooth.
constexpr float cosineOfSharpEdge = 0.866f;

CornersByPoint cornersByPosition(const Surface& surface) {
    VertexTable points;
    std::vector<std::uint32_t> pointOf(surface.vertices.size());
    std::ranges::transform(surface.vertices.positions, pointOf.begin(),
                           [&](vec3 position) { return points.indexOf({position}); });
    return {surface.triangles, points.vertices().size(), [&](std::uint32_t vertex) { return pointOf[vertex]; }};
}

bool areSmoothedTogether(const Surface& surface, const Corner& own, const Corner& other) {
    const int group = surface.smoothing[own.triangle()], otherGroup = surface.smoothing[other.triangle()];
    if (group == flatShading)
        return false;
    if (surface.groupsAreMasks)
        return (group & otherGroup) != 0;
    return otherGroup == group && (group != smoothByAngle || dot(own.normal, other.normal) >= cosineOfSharpEdge);
}

} // namespace

void completeNormals(Surface& surface) {
    const std::vector<vec3>& given = surface.vertices.normals;
    if (given.empty() ? std::ranges::all_of(surface.smoothing, [](int group) { return group == flatShading; })
                      : std::ranges::count(given, vec3(0)) == 0)
        return;

    const CornersByPoint points = cornersByPosition(surface);
    VertexTable table;
    std::vector<glm::uvec3> triangles(surface.triangles.size());
    std::vector<Corner> around;
    for (std::size_t point = 0; point < points.size(); ++point) {
        around.clear();
        for (const std::uint32_t index : points[point])
            around.push_back(cornerOf(surface.vertices.positions, surface.triangles, index));
        for (const Corner& corner : around) {
            Vertex vertex = surface.vertices[surface.triangles[corner.triangle()][corner.index % 3]];
            if (vertex.normal == vec3(0))
                vertex.normal = smoothedNormal(
                    corner, around, [&](const Corner& other) { return areSmoothedTogether(surface, corner, other); });
            triangles[corner.triangle()][corner.index % 3] = table.indexOf(vertex);
        }
    }
    surface.vertices = std::move(table).take();
    surface.triangles = std::move(triangles);
}

} // namespace raystage::importer
