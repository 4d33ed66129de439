#pragma once

#include "scenegraph/io/entity_json.h"
#include "scenegraph/io/scene_file.h"

#include <map>
#include <set>

namespace raystage {

/// Builds a scene from what a plugin sends. It trusts none of it: each function throws if it is given nonsense.
class SceneAssembler {
public:
    void addMesh(const std::string& name, MeshData data);
    void addImage(const std::string& name, ImageSource image);
    void applyJsonEdits(std::string_view json);
    void warn(const std::string& message);

    /// Throws if the scene has no triangles and no primitives.
    LoadedScene finish() const;

private:
    Edits editsOf(const Json& edit);
    Entity read(Entity entity, const Json& properties);
    Id existing(const Json& id) const;

    Scene scene_;
    std::map<std::string, Mesh> meshes_;
    std::map<std::string, ImageSource> images_;
    std::set<std::string> usedImages_; ///< by ImageSource::name
    Warnings warnings_;
};

} // namespace raystage
