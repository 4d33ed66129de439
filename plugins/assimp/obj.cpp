#include "plugins/assimp/assimp_scene.h"
#include "plugins/assimp/mtl.h"
#include "plugins/assimp/side_files.h"
#include "plugins/assimp/text.h"
#include "scenegraph/schema/error.h"

namespace raystage::importer {
namespace {

/// What the faces from one `usemtl` or `s` line onwards have in common.
struct FaceStyle {
    int material = noMaterial;
    int smoothing = smoothByAngle;

    auto operator<=>(const FaceStyle&) const = default;
};

/// The names from the last `o` and `g` lines.
struct Piece {
    std::string object, group;

    auto operator<=>(const Piece&) const = default;
};

/// Rewrites an OBJ in the narrow form that Assimp reads rightly. Assimp forgets smoothing groups, so each style goes
/// in as a material whose name is its index, and each piece likewise as an object.
class ObjRewriter {
public:
    explicit ObjRewriter(Job& job) : library(job), report_(job.report) {}

    std::string rewrite(std::string_view text) {
        output_.reserve(text.size() + text.size() / 16);
        text = withoutByteOrderMark(text);
        for (std::string joined; !text.empty();) {
            std::string_view line = takeLine(text);
            ++lineNumber_;
            for (; line.ends_with('\\') && !line.starts_with('#') && !text.empty(); ++lineNumber_)
                line = joined = fmt::format("{} {}", line.substr(0, line.size() - 1), takeLine(text));
            isLastLine_ = text.empty();
            const std::string_view keyword = takeWord(line);
            readStatement(keyword, line);
        }
        return std::move(output_);
    }

    MtlLibrary library;
    std::vector<std::string> materialNames;
    std::vector<Piece> pieces;
    std::vector<FaceStyle> styles;

private:
    void readStatement(std::string_view keyword, std::string_view rest) {
        if (keyword == "v" || keyword == "vn" || keyword == "vt") {
            writeNumbers(keyword, rest);
        } else if (keyword == "f") {
            writeFace(rest);
        } else if (keyword == "usemtl") {
            const auto [entry, isNew] = materialIndices_.emplace(rest, materialNames.size());
            if (isNew)
                materialNames.emplace_back(rest);
            style_.material = rest.empty() ? noMaterial : entry->second;
        } else if (keyword == "s") {
            style_.smoothing = std::max(flatShading, numberIn<int>(rest).value_or(rest == "on" ? 1 : flatShading));
        } else if (keyword == "o") {
            piece_ = {std::string(rest)};
        } else if (keyword == "g") {
            piece_.group = rest;
        } else if (keyword == "mtllib") {
            library.load(rest);
        } else if (keyword == "l" || keyword == "p") {
            report_.note("points and lines have no surface and were left out", piece_.object);
        } else if (keyword == "curv" || keyword == "surf") {
            report_.note("curves and NURBS surfaces are not supported and were left out", piece_.object);
        }
    }

    void writeNumbers(std::string_view keyword, std::string_view rest) {
        const int least = keyword == "vt" ? 1 : 3, most = keyword == "vt" ? 2 : 3;
        hasNormals_ |= keyword == "vn";
        output_ += keyword;
        int count = 0;
        for (; count < most && !rest.empty() && !rest.starts_with('#'); ++count) {
            const std::string_view word = takeWord(rest);
            const std::optional<double> number = numberIn(word);
            if (keyword == "v" && !(number && std::isfinite(*number)))
                refuse(fmt::format("\"{}\" is not a finite number", word));
            output_ += word.starts_with('.') ? " 0" : " ";
            output_ += number && std::isfinite(*number) ? word : "0"; // exporters write NaN for faces with no area
        }
        if (count < least)
            refuse(fmt::format("a \"{}\" line needs {} numbers", keyword, most));
        output_ += count < most ? " 0\n" : "\n";
        if (keyword == "v" && !rest.empty() && !hasColors_)
            noteColors(rest);
    }

    void noteColors(std::string_view rest) {
        const std::array words{takeWord(rest), takeWord(rest), takeWord(rest)};
        hasColors_ = std::ranges::all_of(words, [](std::string_view word) { return numberIn(word).has_value(); });
        if (hasColors_)
            report_.note("vertex colours are not supported and were left out");
    }

    void writeFace(std::string_view corners) {
        corners = trimmed(corners.substr(0, corners.find('#')));
        std::string_view rest = corners;
        const std::array words{takeWord(rest), takeWord(rest), takeWord(rest)};
        const std::string_view last = corners.substr(corners.find_last_of(" \t") + 1);
        if (isLastLine_ && (words[2].empty() || std::ranges::count(last, '/') != std::ranges::count(words[0], '/')))
            refuse("a face is not complete");
        if (pieces.empty() || piece_ != pieces.back())
            startPiece();
        // Given normals already hold the smoothing, and many groups would only split the mesh.
        const FaceStyle style{style_.material, hasNormals_ && style_.smoothing > 0 ? 1 : style_.smoothing};
        if (style != writtenStyle_) {
            const auto [entry, isNew] = styleIndices_.emplace(style, styles.size());
            if (isNew)
                styles.push_back(style);
            output_ += fmt::format("usemtl {}\n", entry->second);
            writtenStyle_ = style;
        }
        output_.append("f ").append(corners) += '\n';
    }

    void startPiece() {
        output_ += fmt::format("o {}\n", pieces.size());
        pieces.push_back(piece_);
        writtenStyle_.reset();
    }

    [[noreturn]] void refuse(const std::string& cause) const {
        throw Error("{}line {}: {}", isLastLine_ ? "the file is cut off at " : "", lineNumber_, cause);
    }

    Report& report_;
    std::string output_;
    std::size_t lineNumber_ = 0;
    Piece piece_;
    FaceStyle style_;
    std::optional<FaceStyle> writtenStyle_;
    std::map<std::string, int> materialIndices_;
    std::map<FaceStyle, std::size_t> styleIndices_;
    bool isLastLine_ = false, hasNormals_ = false, hasColors_ = false;
};

/// An object with several groups has them as children. A file may come back to a piece that it has left.
std::map<Piece, std::size_t> addNodes(const std::vector<Piece>& pieces, std::vector<Node>& nodes) {
    std::map<std::string, std::set<std::string>> groupsOf;
    for (const Piece& piece : pieces)
        groupsOf[piece.object].insert(piece.group);
    std::map<Piece, std::size_t> nodeOf;
    const auto add = [&](const Piece& piece, Node node) {
        const auto [entry, isNew] = nodeOf.emplace(piece, nodes.size());
        if (isNew)
            nodes.push_back(std::move(node));
        return static_cast<int>(entry->second);
    };
    for (const Piece& piece : pieces) {
        if (piece.object.empty())
            add(piece, {piece.group});
        else if (groupsOf[piece.object].size() == 1)
            add(piece, {piece.object});
        else
            add(piece, {piece.group, add({piece.object}, {piece.object})});
    }
    return nodeOf;
}

} // namespace

Model readObj(Job& job) {
    ObjRewriter rewriter(job);
    const std::string text = rewriter.rewrite(readBytes(job.file));
    if (rewriter.pieces.empty())
        return {};
    Model model{parseWithAssimp("model.obj", {{"model.obj", text}}, job.report), yUpToZUp};
    const std::map<Piece, std::size_t> nodeOf = addNodes(rewriter.pieces, model.nodes);
    for (const Node& parsed : nodesOf(*model.source)) {
        Node& node = model.nodes[nodeOf.at(rewriter.pieces.at(std::stoul(parsed.name)))];
        for (const Part& part : parsed.parts) {
            const aiString index = model.source->mMaterials[part.material]->GetName();
            const FaceStyle& style = rewriter.styles.at(std::stoul(index.C_Str()));
            node.parts.push_back({part.mesh, style.material, style.smoothing});
        }
    }
    for (const std::string& name : rewriter.materialNames)
        model.materials.push_back(rewriter.library.material(name));
    return model;
}

} // namespace raystage::importer
