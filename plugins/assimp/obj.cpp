#include "plugins/api/limits.h"
#include "plugins/assimp/mtl.h"
#include "plugins/assimp/obj_lines.h"
#include "plugins/assimp/obj_vertices.h"
#include "plugins/assimp/text.h"
#include "scenegraph/schema/error.h"

#include <future>

namespace raystage::importer {
namespace {

/// The names from the last `o` and `g` lines.
struct PieceName {
    std::string object, group;

    auto operator<=>(const PieceName&) const = default;
};

struct Piece {
    PieceName name;
    Polygons polygons{.slots = {}, .smoothing = {}};
    std::vector<int> materials; ///< one for each slot
};

/// Reads all but the numbers of vertices, which it only counts.
class ObjParser {
public:
    explicit ObjParser(Job& job) : library(job), report_(job.report), lines_(job.file) {
        for (std::string_view statement; lines_.next(statement);)
            readStatement(statement);
    }

    void fillIn(ObjVertices vertices) {
        *positions_ = std::move(vertices.positions);
        *normals_ = std::move(vertices.normals);
        *uvs_ = std::move(vertices.uvs);
        const Values<glm::vec4> colors = vertices.colors.empty() ? nullptr : share(std::move(vertices.colors));
        for (Piece& piece : pieces)
            piece.polygons.colors.values = colors;
    }

    MtlLibrary library;
    std::vector<std::string> materialNames;
    std::vector<Piece> pieces;

private:
    void readStatement(std::string_view rest) {
        const std::string_view keyword = takeWord(rest);
        if (keyword == "f") {
            readFace(trimmed(rest.substr(0, rest.find('#'))));
        } else if (keyword == "v") {
            ++positionCount_;
        } else if (keyword == "vn") {
            ++normalCount_;
        } else if (keyword == "vt") {
            ++uvCount_;
        } else if (keyword == "usemtl") {
            const auto [entry, isNew] = materialIndices_.emplace(rest, materialNames.size());
            if (isNew)
                materialNames.emplace_back(rest);
            material_ = rest.empty() ? noMaterial : entry->second;
            piece_ = nullptr;
        } else if (keyword == "s") {
            smoothing_ = std::max(flatShading, numberIn<int>(rest).value_or(rest == "on" ? 1 : flatShading));
        } else if (keyword == "o" || keyword == "g") {
            name_ = keyword == "o" ? PieceName{std::string(rest)} : PieceName{name_.object, std::string(rest)};
            piece_ = nullptr;
        } else if (keyword == "mtllib") {
            library.load(rest);
        } else if (keyword == "l" || keyword == "p") {
            report_.note(pointsAndLinesLeftOut, name_.object);
        } else if (keyword == "curv" || keyword == "surf") {
            report_.note(curvesLeftOut, name_.object);
        }
    }

    /// A file may come back to a piece that it has left.
    void enterPiece() {
        const auto [entry, isNew] = pieceIndices_.emplace(name_, pieces.size());
        if (isNew)
            pieces.push_back({name_});
        plugin::objectLimit.check(pieces.size());
        piece_ = &pieces[entry->second];
        piece_->polygons.positions = positions_;
        slot_ = std::ranges::find(piece_->materials, material_) - piece_->materials.begin();
        if (slot_ == std::ssize(piece_->materials))
            piece_->materials.push_back(material_);
    }

    void readFace(std::string_view rest) {
        if (!piece_)
            enterPiece();
        Polygons& polygons = piece_->polygons;
        const std::size_t first = polygons.corners.size();
        int firstForm = 0, form = 0;
        for (; !rest.empty(); rest = trimmed(rest)) {
            form = readCorner(rest, polygons);
            firstForm = firstForm == 0 ? form : firstForm;
        }
        const std::size_t count = polygons.corners.size() - first;
        if (lines_.isLast() && (count < 3 || form != firstForm))
            lines_.refuse("a face is not complete");
        plugin::triangleLimit.check(triangleCount_ += std::max<std::size_t>(count, 2) - 2);
        polygons.faceEnds.push_back(polygons.corners.size());
        polygons.slots.push_back(slot_);
        polygons.smoothing.push_back(smoothing_);
    }

    /// Returns a number above 0 that tells which of the indices it had.
    int readCorner(std::string_view& rest, Polygons& polygons) const {
        const std::uint32_t point = takeIndex(rest, positionCount_), uv = takeIndex(rest, uvCount_),
                            normal = takeIndex(rest, normalCount_);
        if (point == noIndex || !(rest.empty() || isBlank(rest.front())))
            lines_.refuse(fmt::format("a face cannot be read at \"{}\"", rest));
        const auto extend = [&](auto& layer, const auto& values, std::uint32_t index) {
            if (!layer.values) {
                layer.values = values;
                layer.indices.resize(polygons.corners.size(), noIndex);
            }
            layer.indices.push_back(index);
        };
        if (uv != noIndex && polygons.uvSets.empty())
            polygons.uvSets.emplace_back();
        if (!polygons.uvSets.empty())
            extend(polygons.uvSets.front(), uvs_, uv);
        if (normal != noIndex || polygons.normals.values)
            extend(polygons.normals, normals_, normal);
        polygons.corners.push_back(point);
        return 1 + (uv != noIndex ? 1 : 0) + (normal != noIndex ? 2 : 0);
    }

    /// Removes an index, if there is one, and the slash after it. Negative ones count back from `count`.
    static std::uint32_t takeIndex(std::string_view& rest, std::size_t count) {
        if (rest.empty() || isBlank(rest.front()))
            return noIndex;
        std::int64_t number = 0;
        const char* last = rest.data() + rest.size();
        rest = {std::from_chars(rest.data() + (rest.starts_with('+') ? 1 : 0), last, number).ptr, last};
        rest.remove_prefix(rest.starts_with('/') ? 1 : 0);
        const std::uint64_t index = number < 0 ? count + number : number - 1;
        return number == 0 ? noIndex : std::min<std::uint64_t>(index, noIndex - 1);
    }

    Report& report_;
    ObjLines lines_;
    Values<glm::vec3> positions_ = share<glm::vec3>({}), normals_ = share<glm::vec3>({});
    Values<glm::vec2> uvs_ = share<glm::vec2>({});
    std::map<std::string, int> materialIndices_;
    std::map<PieceName, std::size_t> pieceIndices_;
    PieceName name_;
    Piece* piece_ = nullptr; ///< null until a face follows a change of name or material
    int material_ = noMaterial, slot_ = 0, smoothing_ = smoothByAngle;
    std::size_t positionCount_ = 0, normalCount_ = 0, uvCount_ = 0, triangleCount_ = 0;
};

/// An object with several groups has them as children.
std::vector<Node> nodesOf(std::vector<Piece> pieces) {
    std::map<std::string, int> groupCounts;
    for (const Piece& piece : pieces)
        ++groupCounts[piece.name.object];
    std::vector<Node> nodes;
    std::map<PieceName, int> indices;
    const auto add = [&](const PieceName& name, Node node) {
        const auto [entry, isNew] = indices.emplace(name, nodes.size());
        if (isNew)
            nodes.push_back(std::move(node));
        return entry->second;
    };
    for (auto& [name, polygons, materials] : pieces) {
        Node node{name.object.empty() ? name.group : name.object};
        if (!name.object.empty() && groupCounts[name.object] > 1)
            node = {name.group, add({name.object}, node)};
        const int index = add(name, node);
        nodes[index].parts.push_back({std::make_shared<Polygons>(std::move(polygons)), materials});
    }
    return nodes;
}

} // namespace

Model readObj(Job& job) {
    std::future<ObjVertices> vertices = std::async(readObjVertices, job.file);
    ObjParser parser(job);
    parser.fillIn(vertices.get());
    Model model{.toRaystage = yUpToZUp, .tinted = Tinted::Untextured, .nodes = nodesOf(std::move(parser.pieces))};
    for (const std::string& name : parser.materialNames)
        model.materials.push_back(parser.library.material(name));
    return model;
}

} // namespace raystage::importer
