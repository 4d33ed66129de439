#include "plugins/assimp/fbx_geometry.h"

#include "plugins/api/limits.h"
#include "plugins/assimp/fbx_arrays.h"

#include <algorithm>
#include <future>
#include <numeric>

namespace raystage::importer {
namespace {

std::string_view mappingOf(const FbxRecord& layer) {
    return layer["MappingInformationType"].value().text;
}

/// The last corner of each face is stored with its bits flipped.
void readFaces(const FbxRecord& record, Polygons& polygons) {
    polygons.corners = arrayIn<std::uint32_t>(record["PolygonVertexIndex"]);
    for (std::size_t corner = 0; corner < polygons.corners.size(); ++corner) {
        std::uint32_t& point = polygons.corners[corner];
        const bool isFlipped = std::int32_t(point) < 0;
        point = isFlipped ? ~point : point;
        if (isFlipped || corner + 1 == polygons.corners.size())
            polygons.faceEnds.push_back(corner + 1);
    }
    plugin::triangleLimit.check(polygons.corners.size() - std::min(polygons.corners.size(), 2 * polygons.faceCount()));
}

/// For each corner, the place of its entry in a layer with this mapping. Empty if the mapping is not for corners.
std::vector<std::uint32_t> placesFor(std::string_view mapping, const Polygons& polygons) {
    if (mapping.starts_with("ByVert"))
        return polygons.corners;
    if (mapping != "ByPolygonVertex" && mapping != "ByPolygon" && mapping != "AllSame")
        return {};
    std::vector<std::uint32_t> places(polygons.corners.size());
    if (mapping == "ByPolygonVertex")
        std::iota(places.begin(), places.end(), 0);
    for (std::size_t face = 0; mapping == "ByPolygon" && face < polygons.faceCount(); ++face)
        std::fill(places.begin() + polygons.faceBegin(face), places.begin() + polygons.faceEnds[face], face);
    return places;
}

/// A layer as it is stored.
template <class Value>
struct StoredLayer {
    const FbxRecord* record;
    std::vector<Value> values;
    std::vector<std::uint32_t> indices;

    StoredLayer(const FbxRecord& layer, const char* valuesKey, const char* indicesKey)
        : record(&layer), values(arrayIn<Value>(layer[valuesKey])) {
        if (layer["ReferenceInformationType"].value().text.starts_with("Index"))
            indices = arrayIn<std::uint32_t>(layer[indicesKey]);
    }

    Layer<Value> byCorner(const Polygons& polygons) && {
        // Some exporters give an index for each corner, whatever mapping they declare.
        if (!values.empty() && indices.size() != polygons.corners.size()) {
            std::vector<std::uint32_t> places = placesFor(mappingOf(*record), polygons);
            if (!indices.empty())
                for (std::uint32_t& place : places)
                    place = place < indices.size() ? indices[place] : noIndex;
            indices = std::move(places);
        }
        if (values.empty() || indices.empty())
            return {};
        return {share(std::move(values)), std::move(indices), std::string((*record)["Name"].value().text)};
    }
};

/// Faces that soft edges connect become one group. `edges` has the corner at which each edge starts.
std::vector<int> groupsOfSoftEdges(const Polygons& polygons, const std::vector<std::uint32_t>& edges,
                                   const std::vector<int>& isSoft) {
    std::vector<bool> startsSoftEdge(polygons.corners.size());
    for (std::size_t edge = 0; edge < std::min(edges.size(), isSoft.size()); ++edge)
        if (edges[edge] < startsSoftEdge.size())
            startsSoftEdge[edges[edge]] = isSoft[edge] != 0;
    std::vector<int> groups(polygons.faceCount());
    std::iota(groups.begin(), groups.end(), 0);
    const auto rootOf = [&](int face) {
        while (groups[face] != face)
            face = groups[face] = groups[groups[face]];
        return face;
    };
    using Edge = std::pair<std::uint32_t, std::uint32_t>;
    const auto forEachEdge = [&](auto visit) {
        for (int face = 0; face < std::ssize(groups); ++face) {
            const std::size_t begin = polygons.faceBegin(face), end = polygons.faceEnds[face];
            for (std::size_t corner = begin; corner < end; ++corner)
                visit(face, corner,
                      Edge(std::minmax(polygons.corners[corner],
                                       polygons.corners[begin + (corner + 1 - begin) % (end - begin)])));
        }
    };
    std::map<Edge, int> softEdges; // with a face that has each
    forEachEdge([&](int face, std::size_t corner, Edge edge) {
        if (startsSoftEdge[corner])
            softEdges[edge] = face;
    });
    forEachEdge([&](int face, std::size_t, Edge edge) {
        if (softEdges.contains(edge))
            groups[rootOf(face)] = rootOf(softEdges[edge]);
    });
    std::vector<int> numbers(groups.size());
    for (int face = 0; face < std::ssize(groups); ++face)
        numbers[face] = 1 + rootOf(face);
    return numbers;
}

void readSmoothing(const FbxRecord& record, Polygons& polygons) {
    const FbxRecord& layer = record["LayerElementSmoothing"];
    std::vector<int> values = arrayIn<int>(layer["Smoothing"]);
    if (values.empty() || polygons.faceEnds.empty())
        return;
    polygons.groupsAreMasks = mappingOf(layer) != "ByEdge";
    polygons.smoothing = polygons.groupsAreMasks
                             ? std::move(values)
                             : groupsOfSoftEdges(polygons, arrayIn<std::uint32_t>(record["Edges"]), values);
}

/// A channel passes through its shapes in turn; each is reached at its full weight, in percent.
void applyBlendShape(const FbxObject& channel, std::vector<glm::vec3>& positions) {
    const double percent = channel.number("DeformPercent", (*channel.record)["DeformPercent"].value().number);
    const std::vector<const FbxObject*> shapes = channel.all("Geometry");
    if (percent == 0 || shapes.empty())
        return;
    std::vector<double> fullWeights = arrayIn<double>((*channel.record)["FullWeights"]);
    if (fullWeights.size() != shapes.size()) // Blender writes one for each vertex
        fullWeights.assign(shapes.size(), 100);
    const auto add = [&](std::size_t index, float weight) {
        const auto points = arrayIn<std::uint32_t>((*shapes[index]->record)["Indexes"]);
        const auto offsets = arrayIn<glm::vec3>((*shapes[index]->record)["Vertices"]);
        for (std::size_t entry = 0; entry < std::min(points.size(), offsets.size()); ++entry)
            if (points[entry] < positions.size())
                positions[points[entry]] += weight * offsets[entry];
    };
    const std::size_t next =
        std::find_if(fullWeights.begin(), fullWeights.end() - 1, [&](double full) { return full >= percent; }) -
        fullWeights.begin();
    const double from = next == 0 ? 0 : fullWeights[next - 1];
    const double share = fullWeights[next] == from ? 1 : (percent - from) / (fullWeights[next] - from);
    add(next, share);
    if (next > 0)
        add(next - 1, 1 - share);
}

} // namespace

std::vector<const FbxObject*> deformersOf(const FbxObject& geometry, std::string_view subtype) {
    std::vector<const FbxObject*> found;
    for (const FbxObject* deformer : geometry.all("Deformer"))
        std::ranges::copy_if(deformer->all("Deformer"), std::back_inserter(found),
                             [&](const FbxObject* part) { return part->subtype == subtype; });
    return found;
}

Polygons readFbxGeometry(const FbxObject& geometry, const std::string& name, Report& report) {
    const FbxRecord& record = *geometry.record;
    // Unpacking takes most of the time, and is worth a second thread on a big mesh.
    constexpr std::int64_t manyCorners = 100'000;
    const bool isBig = record["PolygonVertexIndex"].value().integer > manyCorners;
    auto normals = std::async(isBig ? std::launch::async | std::launch::deferred : std::launch::deferred, [&] {
        return StoredLayer<glm::vec3>(record["LayerElementNormal"], "Normals", "NormalsIndex");
    });
    Polygons polygons{share(arrayIn<glm::vec3>(record["Vertices"]))};
    readFaces(record, polygons);
    if (polygons.corners.empty() && !polygons.positions->empty())
        report.note(pointsAndLinesLeftOut, name);
    for (const FbxRecord& layer : record.children)
        if (layer.name == "LayerElementUV")
            if (Layer<glm::vec2> uvs = StoredLayer<glm::vec2>(layer, "UV", "UVIndex").byCorner(polygons); uvs.values)
                polygons.uvSets.push_back(std::move(uvs));
    polygons.colors = StoredLayer<glm::vec4>(record["LayerElementColor"], "Colors", "ColorIndex").byCorner(polygons);
    if (polygons.colors.values)
        std::ranges::transform(*polygons.colors.values, polygons.colors.values->begin(), fromSrgb);
    polygons.normals = normals.get().byCorner(polygons);
    if (!polygons.normals.values)
        readSmoothing(record, polygons);

    const FbxRecord& materials = record["LayerElementMaterial"];
    if (std::vector<int> slots = arrayIn<int>(materials["Materials"]); !slots.empty())
        polygons.slots = mappingOf(materials) == "AllSame" ? std::vector{slots.front()} : std::move(slots);
    for (const FbxObject* channel : deformersOf(geometry, "BlendShapeChannel"))
        applyBlendShape(*channel, *polygons.positions);
    return polygons;
}

} // namespace raystage::importer
