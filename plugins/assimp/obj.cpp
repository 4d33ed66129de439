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

/// Rewrites an OBJ in the narrow form that Assimp reads rightly. Assimp forgets smoothing groups, so each style goes
/// in as a material whose name is its index, and so does the name of each object.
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
    std::vector<std::string> materialNames, objectNames;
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
        } else if (keyword == "o" || keyword == "g") {
            objectName_ = rest;
        } else if (keyword == "mtllib") {
            library.load(rest);
        } else if (keyword == "l" || keyword == "p") {
            report_.note("points and lines have no surface and were left out", objectName_);
        } else if (keyword == "curv" || keyword == "surf") {
            report_.note("curves and NURBS surfaces are not supported and were left out", objectName_);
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
        if (objectNames.empty() || objectName_ != objectNames[object_])
            startObject();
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

    void startObject() {
        object_ = objectNames.size();
        objectNames.push_back(objectName_);
        output_ += fmt::format("o {}\n", object_);
        writtenStyle_.reset();
    }

    [[noreturn]] void refuse(const std::string& cause) const {
        throw Error("{}line {}: {}", isLastLine_ ? "the file is cut off at " : "", lineNumber_, cause);
    }

    Report& report_;
    std::string output_, objectName_;
    std::size_t object_ = 0, lineNumber_ = 0;
    FaceStyle style_;
    std::optional<FaceStyle> writtenStyle_;
    std::map<std::string, int> materialIndices_;
    std::map<FaceStyle, std::size_t> styleIndices_;
    bool isLastLine_ = false, hasNormals_ = false, hasColors_ = false;
};

} // namespace

Model readObj(Job& job) {
    ObjRewriter rewriter(job);
    const std::string text = rewriter.rewrite(readBytes(job.file));
    if (rewriter.objectNames.empty())
        return {};
    Model model{parseWithAssimp("model.obj", {{"model.obj", text}}, job.report), yUpToZUp};
    // A file may come back to an object that it has left.
    std::map<std::string, std::size_t> nodeByName;
    for (Node& piece : nodesOf(*model.source)) {
        const std::string& name = rewriter.objectNames.at(std::stoul(piece.name));
        const auto [entry, isNew] = nodeByName.emplace(name, model.nodes.size());
        if (isNew)
            model.nodes.push_back({name});
        for (const Part& part : piece.parts) {
            const aiString index = model.source->mMaterials[part.material]->GetName();
            const FaceStyle& style = rewriter.styles.at(std::stoul(index.C_Str()));
            model.nodes[entry->second].parts.push_back({part.mesh, style.material, style.smoothing});
        }
    }
    for (const std::string& name : rewriter.materialNames)
        model.materials.push_back(rewriter.library.material(name));
    return model;
}

} // namespace raystage::importer
