#include "plugins/assimp/surface.h"

#include "plugins/assimp/smoothing.h"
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
    explicit SurfaceBuilder(std::span<const SurfacePart> parts) {
        std::size_t vertices = 0, triangles = 0;
        for (const auto& [polygons, destinations] : parts) {
            vertices += std::min(polygons->corners.size(), polygons->positions->size());
            triangles += polygons->corners.size() - std::min(polygons->corners.size(), 2 * polygons->faceCount());
        }
        table_.reserve(vertices);
        surface_.triangles.reserve(triangles);
        surface_.smoothing.reserve(triangles);
        slots_.reserve(triangles);
    }

    void add(const SurfacePart& part) {
        const Polygons& polygons = *part.polygons;
        surface_.groupsAreMasks |= polygons.groupsAreMasks;
        const bool isIndexed = polygons.positions->size() <= polygons.corners.size() / 2;
        firstUses_.assign(isIndexed ? polygons.positions->size() : 0, {});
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
            while (slots_.size() < surface_.triangles.size()) {
                surface_.smoothing.push_back(ofFace(polygons.smoothing, face));
                slots_.push_back(destination.slot);
            }
        }
    }

    Surface finish() && {
        surface_.vertices = std::move(table_).take();
        sortBySlot();
        return std::move(surface_);
    }

    bool hasPointsOrLines = false, hasStrayIndices = false;

private:
    struct FirstUse {
        std::uint32_t vertex = noIndex, corner = 0, slot = 0;
    };

    static bool haveSameIndices(const Polygons& polygons, std::size_t a, std::size_t b) {
        const auto agrees = [&](const auto& layer) {
            return layer.indices.empty() || layer.indices[a] == layer.indices[b];
        };
        return agrees(polygons.normals) && agrees(polygons.colors) && std::ranges::all_of(polygons.uvSets, agrees);
    }

    std::uint32_t join(const Polygons& polygons, std::size_t corner, const Destination& destination) {
        const std::uint32_t point = polygons.corners[corner];
        if (point >= polygons.positions->size())
            throw Error("a face has a vertex index out of range");
        if (firstUses_.empty())
            return table_.indexOf(vertexAt(polygons, corner, destination));
        FirstUse& first = firstUses_[point];
        if (first.vertex == noIndex)
            first = {table_.add(vertexAt(polygons, corner, destination)), std::uint32_t(corner),
                     std::uint32_t(destination.slot)};
        if (first.slot == destination.slot && haveSameIndices(polygons, corner, first.corner))
            return first.vertex;
        const Vertex vertex = vertexAt(polygons, corner, destination);
        return table_.vertices()[first.vertex] == vertex ? first.vertex : table_.indexOf(vertex);
    }

    Vertex vertexAt(const Polygons& polygons, std::size_t corner, const Destination& destination) {
        const std::uint32_t point = polygons.corners[corner];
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
        return vertex;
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
    /// For each position, if faces share them. Most corners repeat the first, which spares them a search of the table.
    std::vector<FirstUse> firstUses_;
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
    SurfaceBuilder builder(parts);
    for (const SurfacePart& part : parts)
        concerning('"' + name + '"', [&] { builder.add(part); });
    if (builder.hasPointsOrLines)
        report.note(pointsAndLinesLeftOut, name);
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
