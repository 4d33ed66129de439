#pragma once

#include "render/compile/light_table.h"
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

/// A scene as the kernels read it, kept up to date by redoing only what differs.
class CompiledScene {
public:
    /// After a failure or a stop, the next update picks up what is left. Nothing else may be called until one succeeds.
    void update(const Scene& scene, const std::stop_token& stop);

    /// Goes up whenever the triangles change, or which of them have holes.
    std::uint64_t geometryVersion() const { return geometryVersion_; }
    const ObjectTable& objects() const { return objects_; }
    const Warnings& warnings() const { return materials_->warnings(); }

    /// Valid until the next update.
    kernel::SceneData dataFor(const Shot& shot) const;

private:
    void updateMaterials(const std::stop_token& stop);

    Scene scene_;
    std::set<Stage> pending_{Stage::Objects, Stage::Environment};
    ObjectTable objects_;
    std::unique_ptr<MaterialTable> materials_;
    std::unique_ptr<EnvironmentMap> environment_;
    std::unique_ptr<LightTable> lights_;
    std::vector<bool> partHasHoles_;
    std::uint64_t geometryVersion_ = 0;
};

} // namespace raystage
