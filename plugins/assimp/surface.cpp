#include "plugins/assimp/surface.h"

#include "plugins/assimp/triangulation.h"
#include "plugins/assimp/vertex_table.h"
#include "scenegraph/schema/error.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <utility>

namespace raystage::importer {
namespace {

template <class Vector>
bool isFinite(Vector vector) {
    return std::isfinite(dot(vector, Vector(1)));
}

int ofFace(const std::vector<int>& values, std::size_t face) {
    return values[face < values.size() ? face : 0];
}

class SurfaceBuilder {
public:
    void add(const SurfacePart& part) {
        const Polygons& polygons = *part.polygons;
        surface_.groupsAreMasks |= polygons.groupsAreMasks;
        recent_.assign(std::bit_ceil(std::min(polygons.corners.size(), polygons.positions->size())), noIndex);
        std::vector<unsigned> joined;
        for (std::size_t face = 0; face < polygons.faceCount(); ++face) {
            const std::size_t begin = polygons.faceBegin(face), end = polygons.faceBegin(face + 1);
            if (end - begin < 3) {
                hasPointsOrLines = true;
                continue;
            }
            const std::size_t slot = ofFace(polygons.slots, face);
            const Destination& destination = part.destinations[slot < part.destinations.size() ? slot : 0];
            joined.clear();
            for (std::size_t corner = begin; corner < end; ++corner)
                joined.push_back(join(polygons, corner, destination));
            triangulate(joined, table_.vertices().positions, surface_.triangles);
            surface_.smoothing.resize(surface_.triangles.size(), ofFace(polygons.smoothing, face));
            slots_.resize(surface_.triangles.size(), destination.slot);
        }
    }

    Surface finish() && {
        surface_.vertices = std::move(table_).take();
        sortBySlot();
        return std::move(surface_);
    }

    bool hasPointsOrLines = false, hasStrayIndices = false;

private:
    std::uint32_t join(const Polygons& polygons, std::size_t corner, const Destination& destination) {
        const std::uint32_t point = polygons.corners[corner];
        if (point >= polygons.positions->size())
            throw Error("a face has a vertex index out of range");
        const auto read = [&](const auto& layer, auto& value) {
            const std::uint32_t index = layer.indices.empty() ? point : layer.indices[corner];
            if (!layer.values || index == noIndex)
                return;
            if (index >= layer.values->size())
                hasStrayIndices = true;
            else if (isFinite((*layer.values)[index])) // exporters write NaN for faces with no area
                value = (*layer.values)[index];
        };
        Vertex vertex{(*polygons.positions)[point]};
        if (!isFinite(vertex.position))
            throw Error("a vertex has a position that is not a finite number");
        read(polygons.normals, vertex.normal);
        read(polygons.colors, vertex.color);
        if (destination.uvSet < polygons.uvSets.size())
            read(polygons.uvSets[destination.uvSet], vertex.uv);
        if (destination.secondUvSet < polygons.uvSets.size())
            read(polygons.uvSets[destination.secondUvSet], vertex.secondUv);

        std::uint32_t& guess = recent_[point & (recent_.size() - 1)];
        if (guess == noIndex || table_.vertices()[guess] != vertex)
            guess = table_.indexOf(vertex);
        return guess;
    }

    void sortBySlot() {
        std::vector<std::uint32_t> places(slots_.empty() ? 0 : std::ranges::max(slots_) + 1);
        for (const std::uint32_t slot : slots_)
            ++places[slot];
        for (std::uint32_t slot = 0, end = 0; slot < places.size(); ++slot) {
            const std::uint32_t count = std::exchange(places[slot], end);
            if (count > 0) {
                surface_.slots.push_back(slot);
                surface_.slotEnds.push_back(end += count);
            }
        }
        if (std::ranges::is_sorted(slots_))
            return;
        const std::vector<glm::uvec3> triangles = surface_.triangles;
        const std::vector<int> smoothing = surface_.smoothing;
        for (std::size_t index = 0; index < slots_.size(); ++index) {
            const std::uint32_t place = places[slots_[index]]++;
            surface_.triangles[place] = triangles[index];
            surface_.smoothing[place] = smoothing[index];
        }
    }

    Surface surface_;
    VertexTable table_;
    std::vector<std::uint32_t> slots_; ///< of each triangle
    /// The vertex that each position last became. Most corners repeat it, which spares them a search of the table.
    std::vector<std::uint32_t> recent_;
};

void apply(const glm::dmat4& transform, Surface& surface) {
    for (glm::vec3& position : surface.vertices.positions)
        position = transform * glm::dvec4(position, 1);
    const glm::dmat3 normalMatrix = normalMatrixOf(transform);
    for (glm::vec3& normal : surface.vertices.normals) {
        const glm::dvec3 turned = normalMatrix * glm::dvec3(normal);
        normal = std::isnormal(length(turned)) ? normalize(turned) : glm::dvec3(0);
    }
    if (determinant(transform) < 0)
        for (glm::uvec3& triangle : surface.triangles)
            std::swap(triangle.y, triangle.z);
}

Surface joined(std::span<const SurfacePart> parts, const std::string& name, Report& report) {
    SurfaceBuilder builder;
    for (const SurfacePart& part : parts)
        concerning('"' + name + '"', [&] { builder.add(part); });
    if (builder.hasPointsOrLines)
        report.note("points and lines have no surface and were left out", name);
    if (builder.hasStrayIndices)
        report.note("normals, UVs and colours whose indices are out of range were left out", name);
    return std::move(builder).finish();
}

} // namespace

Surface buildSurface(std::span<const SurfacePart> parts, const glm::dmat4& transform, const std::string& name,
                     Report& report) {
    Surface surface = joined(parts, name, report);
    apply(transform, surface);
    completeNormals(surface);
    // UVs that are all zero pick one texel, which is not the same as having none.
    if (std::ranges::any_of(parts, [](const SurfacePart& part) { return !part.polygons->uvSets.empty(); }))
        surface.vertices.uvs.resize(surface.vertices.size());
    return surface;
}

} // namespace raystage::importer
