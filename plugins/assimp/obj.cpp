#include "plugins/api/limits.h"
#include "plugins/assimp/mtl.h"
#include "plugins/assimp/text.h"
#include "scenegraph/schema/error.h"

#include <fstream>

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

/// Removes a number from the front of trimmed text. Nothing is removed unless it is a whole word.
std::optional<float> takeNumber(std::string_view& text) {
    double number = 0;
    const char* last = text.data() + text.size();
    const auto [end, failure] = std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), last, number);
    if (failure != std::errc() || (end != last && !isBlank(*end) && *end != '#'))
        return std::nullopt;
    text = trimmed({end, last});
    return float(number);
}

/// Reads line by line, so that the text is never in memory as a whole.
class ObjParser {
public:
    explicit ObjParser(Job& job) : library(job), report_(job.report) {}

    void parse(std::istream& input) {
        std::string block, joined;
        while (std::getline(input, block)) {
            // A block is one line, unless the file ends its lines with bare carriage returns.
            std::string_view text = lineNumber_ == 0 ? withoutByteOrderMark(block) : block;
            do {
                const std::size_t length = std::min(text.find('\r'), text.size());
                const std::string_view line = trimmed(text.substr(0, length));
                text.remove_prefix(std::min(length + 1, text.size()));
                ++lineNumber_;
                isLastLine_ = text.empty() && input.peek() == std::istream::traits_type::eof();
                if (line.ends_with('\\') && !line.starts_with('#') && !isLastLine_) {
                    joined.append(line.substr(0, line.size() - 1)) += ' ';
                } else {
                    readStatement(joined.empty() ? line : trimmed(joined.append(line)));
                    joined.clear();
                }
            } while (!text.empty());
        }
        if (!input.eof())
            throw Error("it cannot be read: {}", std::generic_category().message(errno));
        finishColors();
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
            plugin::vertexLimit.check(positions_->size());
            positions_->push_back(takeVector(keyword, rest, 3));
            readColor(rest);
        } else if (keyword == "vn") {
            normals_->push_back(takeVector(keyword, rest, 3));
        } else if (keyword == "vt") {
            uvs_->emplace_back(takeVector(keyword, rest, 1));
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
            report_.note("points and lines have no surface and were left out", name_.object);
        } else if (keyword == "curv" || keyword == "surf") {
            report_.note("curves and NURBS surfaces are not supported and were left out", name_.object);
        }
    }

    glm::vec3 takeVector(std::string_view keyword, std::string_view& rest, int least) const {
        glm::vec3 vector(0);
        int count = 0;
        for (; count < 3 && !rest.empty() && !rest.starts_with('#'); ++count) {
            std::string_view before = rest;
            const std::optional<float> number = takeNumber(rest);
            if (keyword == "v" && !(number && std::isfinite(*number)))
                refuse(fmt::format("\"{}\" is not a finite number", takeWord(before)));
            if (!number)
                takeWord(rest); // exporters write things like -1.#IND for faces with no area
            vector[count] = number.value_or(0);
        }
        if (count < least)
            refuse(fmt::format("a \"{}\" line needs {} numbers", keyword, std::max(least, 2)));
        return vector;
    }

    void readColor(std::string_view rest) {
        if (rest.empty())
            return;
        const std::optional<float> red = takeNumber(rest), green = takeNumber(rest), blue = takeNumber(rest);
        if (!red || !green || !blue)
            return;
        colors_->resize(positions_->size() - 1, unpainted);
        colors_->emplace_back(*red, *green, *blue, 1);
    }

    void finishColors() {
        if (colors_->empty())
            return;
        const bool areBytes =
            std::ranges::any_of(*colors_, [](glm::vec4 color) { return std::max({color.r, color.g, color.b}) >= 2; });
        colors_->resize(positions_->size(), unpainted);
        for (glm::vec4& color : *colors_)
            color = color == unpainted ? glm::vec4(1) : fromSrgb({glm::vec3(color) / (areBytes ? 255.0f : 1.0f), 1});
        for (Piece& piece : pieces)
            piece.polygons.colors.values = colors_;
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
        if (isLastLine_ && (count < 3 || form != firstForm))
            refuse("a face is not complete");
        plugin::triangleLimit.check(triangleCount_ += std::max<std::size_t>(count, 2) - 2);
        polygons.faceEnds.push_back(polygons.corners.size());
        polygons.slots.push_back(slot_);
        polygons.smoothing.push_back(smoothing_);
    }

    /// Returns a number above 0 that tells which of the indices it had.
    int readCorner(std::string_view& rest, Polygons& polygons) const {
        const std::uint32_t point = takeIndex(rest, positions_->size()), uv = takeIndex(rest, uvs_->size()),
                            normal = takeIndex(rest, normals_->size());
        if (point == noIndex || !(rest.empty() || isBlank(rest.front())))
            refuse(fmt::format("a face cannot be read at \"{}\"", rest));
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
        std::int64_t number = 0;
        const char* last = rest.data() + rest.size();
        rest = {std::from_chars(rest.data() + (rest.starts_with('+') ? 1 : 0), last, number).ptr, last};
        rest.remove_prefix(rest.starts_with('/') ? 1 : 0);
        const std::uint64_t index = number < 0 ? count + number : number - 1;
        return number == 0 ? noIndex : std::min<std::uint64_t>(index, noIndex - 1);
    }

    [[noreturn]] void refuse(const std::string& cause) const {
        throw Error("{}line {}: {}", isLastLine_ ? "the file is cut off at " : "", lineNumber_, cause);
    }

    static constexpr glm::vec4 unpainted{0};

    Report& report_;
    Values<glm::vec3> positions_ = share<glm::vec3>({}), normals_ = share<glm::vec3>({});
    Values<glm::vec2> uvs_ = share<glm::vec2>({});
    Values<glm::vec4> colors_ = share<glm::vec4>({});
    std::map<std::string, int> materialIndices_;
    std::map<PieceName, std::size_t> pieceIndices_;
    PieceName name_;
    Piece* piece_ = nullptr; ///< null until a face follows a change of name or material
    int material_ = noMaterial, slot_ = 0, smoothing_ = smoothByAngle;
    std::size_t lineNumber_ = 0, triangleCount_ = 0;
    bool isLastLine_ = false;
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
    ObjParser parser(job);
    std::ifstream input(job.file, std::ios::binary);
    parser.parse(input);
    Model model{.toRaystage = yUpToZUp, .tinted = Tinted::Untextured, .nodes = nodesOf(std::move(parser.pieces))};
    for (const std::string& name : parser.materialNames)
        model.materials.push_back(parser.library.material(name));
    return model;
}

} // namespace raystage::importer
