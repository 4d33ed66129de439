#include "plugins/assimp/assimp_scene.h"

#include "plugins/assimp/text.h"
#include "scenegraph/schema/error.h"

#include <assimp/DefaultLogger.hpp>
#include <assimp/Importer.hpp>
#include <assimp/LogStream.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <glm/gtc/type_ptr.hpp>

#include <ranges>
#include <span>

namespace raystage::importer {
namespace {

class MemorySystem : public Assimp::IOSystem {
public:
    explicit MemorySystem(const MemoryFiles& files) : files_(files) {}

    bool Exists(const char* name) const override { return files_.contains(name); }
    char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* name, const char*) override {
        const auto file = files_.find(name);
        if (file == files_.end())
            return nullptr;
        return new Assimp::MemoryIOStream(reinterpret_cast<const uint8_t*>(file->second.data()), file->second.size());
    }
    void Close(Assimp::IOStream* stream) override { delete stream; }

private:
    const MemoryFiles& files_;
};

/// Assimp skips what it cannot read and only logs that, so its log belongs in the report.
class Complaints : public Assimp::LogStream {
public:
    explicit Complaints(Report& report) : report_(report) {
        Assimp::DefaultLogger::create("", Assimp::Logger::NORMAL, 0)->attachStream(this, severities);
    }
    Complaints(const Complaints&) = delete;
    Complaints& operator=(const Complaints&) = delete;
    ~Complaints() override {
        Assimp::DefaultLogger::get()->detachStream(this, severities);
        Assimp::DefaultLogger::kill();
    }

    void write(const char* line) override {
        // The readers make up for these, or report them in plainer words.
        constexpr std::array harmless{"setting default material", "creating new material", "LayerElementTexture",
                                      "not implemented: ByPolygon,"};
        const std::string_view text = line;
        const auto mentions = [&](const char* words) { return text.find(words) != text.npos; };
        if (text.starts_with("Warn") ? mentions("dropped") : std::ranges::none_of(harmless, mentions))
            report_.note("part of the file could not be read", std::string(trimmed(text.substr(text.find(':') + 1))));
    }

private:
    static constexpr unsigned severities = Assimp::Logger::Err | Assimp::Logger::Warn;
    Report& report_;
};

[[noreturn]] void explainFailure(const Assimp::Importer& importer) {
    const std::string_view cause = importer.GetErrorString();
    if (cause.find("bad_alloc") != cause.npos)
        throw std::bad_alloc();
    throw Error("it is damaged, cut off or not in the format that its extension names ({})", trimmed(cause));
}

} // namespace

std::shared_ptr<const aiScene> parseWithAssimp(const std::string& name, const MemoryFiles& files, Report& report) {
    const Complaints complaints(report);
    // The scene is the importer's, so the pointer that is returned keeps the importer alive.
    const auto importer = std::make_shared<Assimp::Importer>();
    importer->SetIOHandler(new MemorySystem(files));
    importer->SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    for (const char* unused :
         {AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, AI_CONFIG_IMPORT_FBX_READ_CAMERAS, AI_CONFIG_IMPORT_FBX_READ_LIGHTS})
        importer->SetPropertyBool(unused, false);
    const aiScene* scene = importer->ReadFile(name, 0);
    if (!scene || !scene->mRootNode)
        explainFailure(*importer);
    return {importer, scene};
}

glm::dmat4 toGlm(const aiMatrix4x4& matrix) {
    return transpose(glm::dmat4(glm::make_mat4(&matrix.a1)));
}

std::vector<Node> nodesOf(const aiScene& scene) {
    struct Pending {
        const aiNode* source;
        Node node; ///< with the transforms of the helpers on the way to it
    };
    std::vector<Node> nodes;
    std::vector<Pending> stack{{scene.mRootNode, {}}};
    while (!stack.empty()) {
        auto [source, node] = std::move(stack.back());
        stack.pop_back();
        const std::string_view name = source->mName.C_Str();
        const bool isRoot = source == scene.mRootNode;
        if (name.find("_$AssimpFbx$_Geometric") != name.npos) {
            if (!name.ends_with("Inverse"))
                node.geometric *= toGlm(source->mTransformation);
        } else if (!isRoot) {
            node.local *= toGlm(source->mTransformation);
        }
        if (source->mNumMeshes > 0 || (!isRoot && name.find("_$AssimpFbx$_") == name.npos)) {
            node.name = name;
            for (const unsigned index : std::span(source->mMeshes, source->mNumMeshes)) {
                if (index >= scene.mNumMeshes)
                    throw Error("\"{}\" uses a mesh that the file does not have", name);
                node.parts.push_back({scene.mMeshes[index], static_cast<int>(scene.mMeshes[index]->mMaterialIndex)});
            }
            nodes.push_back(std::move(node));
            node = {.parent = static_cast<int>(nodes.size()) - 1};
        }
        for (const aiNode* child : std::span(source->mChildren, source->mNumChildren) | std::views::reverse)
            stack.push_back({child, node});
    }
    return nodes;
}

Node soleNodeOf(const aiScene& scene, int smoothing) {
    Node node;
    for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes))
        node.parts.push_back({mesh, noMaterial, smoothing});
    return node;
}

std::vector<glm::dmat4> worldMatricesOf(const std::vector<Node>& nodes) {
    std::vector<glm::dmat4> matrices;
    matrices.reserve(nodes.size());
    for (const Node& node : nodes)
        matrices.push_back(node.parent == noParent ? node.local : matrices[node.parent] * node.local);
    return matrices;
}

} // namespace raystage::importer
