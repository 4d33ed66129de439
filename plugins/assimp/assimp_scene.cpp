#include "plugins/assimp/assimp_scene.h"

#include "plugins/api/limits.h"
#include "plugins/assimp/text.h"
#include "scenegraph/schema/error.h"

#include <assimp/DefaultLogger.hpp>
#include <assimp/Importer.hpp>
#include <assimp/LogStream.hpp>
#include <assimp/config.h>
#include <glm/gtc/type_ptr.hpp>

#include <ranges>
#include <span>

namespace raystage::importer {
namespace {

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
        constexpr std::array harmless{"setting default material", "creating new material"};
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

template <class Vector, class Source>
Values<Vector> valuesOf(const Source* sources, std::size_t count) {
    if (!sources)
        return nullptr;
    std::vector<Vector> values(count);
    for (std::size_t index = 0; index < count; ++index)
        for (int axis = 0; axis < Vector::length(); ++axis)
            values[index][axis] = sources[index][axis];
    return share(std::move(values));
}

std::shared_ptr<const Polygons> polygonsOf(const aiMesh& mesh, int smoothing, Report& report) {
    const std::size_t count = mesh.mNumVertices;
    Polygons polygons{mesh.mVertices ? valuesOf<glm::vec3>(mesh.mVertices, count) : share<glm::vec3>({})};
    polygons.smoothing = {smoothing};
    // The normals of a faceted format only repeat those of its faces, and are often wrong.
    if (smoothing != flatShading)
        polygons.normals.values = valuesOf<glm::vec3>(mesh.mNormals, count);
    for (const aiVector3D* uvs : mesh.mTextureCoords)
        if (uvs)
            polygons.uvSets.push_back({valuesOf<glm::vec2>(uvs, count)});
    polygons.colors.values = valuesOf<glm::vec4>(mesh.mColors[0], count);
    if (polygons.colors.values)
        std::ranges::transform(*polygons.colors.values, polygons.colors.values->begin(), fromSrgb);
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
        polygons.corners.insert(polygons.corners.end(), face.mIndices, face.mIndices + face.mNumIndices);
        polygons.faceEnds.push_back(polygons.corners.size());
    }
    if (mesh.mNumFaces == 0 && count > 0)
        report.note(pointsAndLinesLeftOut, mesh.mName.C_Str());
    return std::make_shared<Polygons>(std::move(polygons));
}

} // namespace

std::shared_ptr<const aiScene> parseWithAssimp(std::string_view bytes, const char* extension, Report& report) {
    const Complaints complaints(report);
    // The scene is the importer's, so the pointer that is returned keeps the importer alive.
    const auto importer = std::make_shared<Assimp::Importer>();
    importer->SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const aiScene* scene = importer->ReadFileFromMemory(bytes.data(), bytes.size(), 0, extension);
    if (!scene || !scene->mRootNode)
        explainFailure(*importer);
    return {importer, scene};
}

glm::dvec3 toGlm(const aiColor3D& color) {
    return {color.r, color.g, color.b};
}

glm::dmat4 toGlm(const aiMatrix4x4& matrix) {
    return transpose(glm::dmat4(glm::make_mat4(&matrix.a1)));
}

std::vector<Node> nodesOf(const aiScene& scene, Report& report) {
    std::vector<Part> parts;
    for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes))
        parts.push_back({polygonsOf(*mesh, smoothByAngle, report),
                         {mesh->mMaterialIndex < scene.mNumMaterials ? int(mesh->mMaterialIndex) : noMaterial}});
    std::vector<Node> nodes;
    for (std::vector<std::pair<const aiNode*, int>> stack{{scene.mRootNode, noParent}}; !stack.empty();) {
        auto [source, parent] = stack.back();
        stack.pop_back();
        const bool isRoot = source == scene.mRootNode;
        if (!isRoot || source->mNumMeshes > 0) {
            Node node{source->mName.C_Str(), parent, isRoot ? glm::dmat4(1) : toGlm(source->mTransformation)};
            for (const unsigned index : std::span(source->mMeshes, source->mNumMeshes)) {
                if (index >= parts.size())
                    throw Error("\"{}\" uses a mesh that the file does not have", node.name);
                node.parts.push_back(parts[index]);
            }
            parent = std::ssize(nodes);
            nodes.push_back(std::move(node));
            plugin::objectLimit.check(nodes.size());
        }
        for (const aiNode* child : std::span(source->mChildren, source->mNumChildren) | std::views::reverse)
            stack.emplace_back(child, parent);
    }
    return nodes;
}

Node soleNodeOf(const aiScene& scene, int smoothing, Report& report) {
    Node node;
    for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes))
        node.parts.push_back({polygonsOf(*mesh, smoothing, report)});
    return node;
}

} // namespace raystage::importer
