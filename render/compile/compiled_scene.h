#pragma once

#include "render/compile/backdrop.h"
#include "render/compile/classic_lights.h"
#include "render/kernel/scene_data.h"
#include "scenegraph/staging/framing.h"

#include <set>

namespace raystage {

/// A picture to be made of a scene.
struct Shot {
    View view;
    int width = 1, height = 1;
    Mode mode = Mode::Path;

    bool operator==(const Shot&) const = default;
};

/// The samples per pixel that the scene's settings ask for in this mode.
int targetSamples(const Scene& scene, Mode mode);

/// A scene as the kernels read it, kept up to date by redoing only what differs.
class CompiledScene {
public:
    /// After a failure or a stop, the next update picks up what is left. Nothing else may be called until one succeeds.
    void update(const Scene& scene, const std::stop_token& stop);

    /// Goes up whenever the triangles change, or which of them have holes.
    std::uint64_t geometryVersion() const { return geometryVersion_; }
    const ObjectTable& objects() const { return objects_; }
    const Warnings& warnings() const { return materials_->warnings(); }

    const BackdropImage& backdrop() const { return backdrop_; }

    /// Valid until the next update.
    kernel::SceneData dataFor(const Shot& shot);

private:
    void updateMaterials(const std::stop_token& stop);
    void updateTangents();
    bool anyMaterial(const std::function<bool(const kernel::Material&)>& test) const;

    Scene scene_;
    std::set<Stage> pending_{Stage::Objects, Stage::Environment};
    ObjectTable objects_;
    std::unique_ptr<MaterialTable> materials_;
    std::unique_ptr<EnvironmentMap> environment_;
    std::unique_ptr<LightTable> lights_;
    std::unique_ptr<ClassicLights> classicLights_; ///< made when Whitted mode first needs them
    BackdropImage backdrop_;
    std::map<std::pair<std::string, bool>, std::vector<kernel::Float3>>
        tangents_; ///< by mesh, and whether of its second UVs
    std::vector<bool> partHasHoles_;
    std::uint64_t geometryVersion_ = 0;
};

} // namespace raystage
