#include "plugins/assimp/gltf_meshes.h"

#include "plugins/api/limits.h"
#include "plugins/assimp/gltf_compression.h"
#include "scenegraph/schema/error.h"

namespace raystage::importer {
namespace {

constexpr int triangleList = 4, triangleStrip = 5, triangleFan = 6;

template <class Vector>
std::vector<Vector> vectorsOf(const Numbers& numbers) {
    std::vector<Vector> vectors(numbers.values.size() / numbers.width, Vector(1));
    for (std::size_t index = 0; index < vectors.size(); ++index)
        std::copy_n(&numbers.values[index * numbers.width], std::min<std::size_t>(numbers.width, Vector::length()),
                    &vectors[index].x);
    return vectors;
}

class PrimitiveReader {
public:
    PrimitiveReader(const GltfDocument& document, const Json& primitive)
        : document_(document), primitive_(primitive), attributes_(primitive.at("attributes")),
          draco_(decodeDraco(document, primitive)) {}

    Polygons read(Report& report, const std::string& name) {
        Polygons polygons{share(vectors<glm::vec3>("POSITION"))};
        polygons.smoothing = {flatShading};
        polygons.corners = corners(polygons.positions->size(), report, name);
        if (attributes_.contains("NORMAL"))
            polygons.normals.values = share(vectors<glm::vec3>("NORMAL"));
        if (attributes_.contains("COLOR_0"))
            polygons.colors.values = share(vectors<glm::vec4>("COLOR_0"));
        for (int set = 0; attributes_.contains(fmt::format("TEXCOORD_{}", set)); ++set) {
            polygons.uvSets.push_back({share(vectors<glm::vec2>(fmt::format("TEXCOORD_{}", set)))});
            for (glm::vec2& uv : *polygons.uvSets.back().values)
                uv.y = 1 - uv.y;
        }
        return polygons;
    }

    void morph(Polygons& polygons, const std::vector<double>& weights) const {
        const Json& targets = memberOf(primitive_, "targets");
        for (std::size_t index = 0; index < std::min(weights.size(), targets.size()); ++index) {
            for (const auto& [key, values] :
                 {std::pair("POSITION", polygons.positions), {"NORMAL", polygons.normals.values}}) {
                if (weights[index] == 0 || !values || !targets.at(index).contains(key))
                    continue;
                const auto offsets = vectorsOf<glm::vec3>(document_.numbers(targets[index][key]));
                for (std::size_t point = 0; point < std::min(offsets.size(), values->size()); ++point)
                    (*values)[point] += float(weights[index]) * offsets[point];
            }
        }
    }

    void pose(Polygons& polygons, std::span<const glm::dmat4> joints) const {
        std::vector<glm::dmat4> sums(polygons.positions->size(), glm::dmat4(0));
        for (int set = 0; attributes_.contains(fmt::format("JOINTS_{}", set)); ++set) {
            const auto indices = vectors<glm::vec4>(fmt::format("JOINTS_{}", set));
            const auto weights = vectors<glm::vec4>(fmt::format("WEIGHTS_{}", set));
            for (std::size_t point = 0; point < std::min({sums.size(), indices.size(), weights.size()}); ++point)
                for (int share = 0; share < 4; ++share)
                    if (const float joint = indices[point][share]; joint >= 0 && joint < joints.size())
                        sums[point] += joints[std::size_t(joint)] * double(weights[point][share]);
        }
        applySkin(polygons, sums);
    }

private:
    template <class Vector>
    std::vector<Vector> vectors(const std::string& name) const {
        if (draco_ && draco_->attributes.contains(name))
            return vectorsOf<Vector>(draco_->attributes.at(name));
        return vectorsOf<Vector>(document_.numbers(attributes_.at(name)));
    }

    std::vector<std::uint32_t> corners(std::size_t pointCount, Report& report, const std::string& name) {
        if (draco_)
            return std::move(draco_->corners);
        const bool isIndexed = primitive_.contains("indices");
        std::vector<std::uint32_t> indices =
            isIndexed ? document_.indices(primitive_["indices"]) : std::vector<std::uint32_t>();
        const std::size_t count = isIndexed ? indices.size() : pointCount;
        const int mode = primitive_.value("mode", triangleList);
        if (isIndexed && mode == triangleList &&
            std::ranges::all_of(indices, [&](std::uint32_t point) { return point < pointCount; }))
            return indices;
        std::vector<std::uint32_t> result;
        result.reserve(count);
        for (std::size_t first = 0; first + 2 < count; first += mode == triangleList ? 3 : 1) {
            std::array<std::size_t, 3> triangle{mode == triangleFan ? 0 : first, first + 1, first + 2};
            if (mode == triangleStrip && first % 2 == 1)
                std::swap(triangle[1], triangle[2]);
            for (std::size_t& point : triangle)
                point = isIndexed ? indices[point] : point;
            if (std::ranges::max(triangle) < pointCount)
                result.insert(result.end(), triangle.begin(), triangle.end());
            else
                report.note("faces were dropped because they use vertices that are not there", name);
        }
        return result;
    }

    const GltfDocument& document_;
    const Json &primitive_, &attributes_;
    std::optional<DracoMesh> draco_;
};

bool hasFaces(const Json& primitive) {
    const int mode = primitive.value("mode", triangleList);
    return mode >= triangleList && mode <= triangleFan && primitive.at("attributes").contains("POSITION");
}

} // namespace

void checkGltfSize(const GltfDocument& document) {
    std::uint64_t triangles = 0;
    for (const Json& mesh : memberOf(document.json, "meshes")) {
        for (const Json& primitive : mesh.at("primitives")) {
            if (!hasFaces(primitive))
                continue;
            const Json corners = primitive.value("indices", primitive["attributes"]["POSITION"]);
            const auto count = document.item("accessors", corners).at("count").get<std::uint64_t>();
            plugin::triangleLimit.check(triangles +=
                                        primitive.value("mode", triangleList) == triangleList ? count / 3 : count);
        }
    }
}

std::vector<Part> readGltfMesh(const GltfDocument& document, const Json& mesh, const std::vector<double>& weights,
                               std::span<const glm::dmat4> joints, Report& report) {
    std::vector<Part> parts;
    for (const Json& primitive : mesh.at("primitives")) {
        if (!hasFaces(primitive)) {
            report.note(pointsAndLinesLeftOut, mesh.value("name", ""));
            continue;
        }
        if (primitive.contains("material"))
            document.item("materials", primitive["material"]);
        PrimitiveReader reader(document, primitive);
        Polygons polygons = reader.read(report, mesh.value("name", ""));
        reader.morph(polygons, weights);
        if (!joints.empty())
            reader.pose(polygons, joints);
        parts.push_back({std::make_shared<Polygons>(std::move(polygons)), {primitive.value("material", noMaterial)}});
    }
    return parts;
}

} // namespace raystage::importer
