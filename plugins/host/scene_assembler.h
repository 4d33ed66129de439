#pragma once

#include "plugins/host/placement.h"
#include "scenegraph/io/entity_json.h"

#include <map>
#include <set>

namespace raystage {

/// Builds a scene from what a plugin sends. It trusts none of it: each function throws if it is given nonsense.
class SceneAssembler {
public:
    /// Messages name files from `folder`, which is the model's.
    explicit SceneAssembler(std::filesystem::path folder) : folder_(std::move(folder)) {}
    /// Starts from a scene, and keeps the edits that lead from it.
    static SceneAssembler changing(const Scene& scene);

    void addMesh(const std::string& name, MeshData data);
    void nameMesh(const std::string& name, const Mesh& mesh) { meshes_[name] = mesh; }
    void addImage(const std::string& name, ImageSource image);
    void applyJsonEdits(std::string_view json);
    void warn(const std::string& message);
    void describeSpace(const std::vector<double>& toRaystage, bool isDeclared);
    void noteSideFile(const std::filesystem::path& file);
    void noteSubstitute(const std::string& named, const std::filesystem::path& used);

    const Scene& scene() const { return scene_; }
    const std::map<std::string, Mesh>& meshes() const { return meshes_; }
    const Warnings& warnings() const { return warnings_; }
    /// Empty unless it was made by `changing`.
    const Edits& edits() const { return edits_; }

    /// Throws if the scene has no triangles and no primitives.
    LoadedInput finish(const ImportOptions& options, const std::stop_token& stop) const;

private:
    Edits editsOf(const Json& edit);
    Entity read(Entity entity, const Json& properties);
    Id existing(const Json& id) const;
    void checkLimits(const Entity& added);
    void reportFiles(LoadedInput& result, ImportReport& report) const;

    std::filesystem::path folder_;
    Scene scene_;
    bool keepsEdits_ = false;
    Edits edits_;
    std::map<std::string, Mesh> meshes_;
    std::map<std::string, ImageSource> images_;
    Warnings warnings_;
    FileSpace space_;
    std::set<std::filesystem::path> sideFiles_;
    std::map<std::string, std::filesystem::path> substitutes_;
    std::map<Id, double> reliefStrengths_;
    std::map<Id, std::size_t> depths_; ///< of each node
    std::uint64_t triangleCount_ = 0;
};

} // namespace raystage
