#pragma once

#include "render/compile/backdrop.h"
#include "render/compile/changes.h"
#include "render/compile/classic_lights.h"
#include "render/compile/shot.h"
#include "render/kernel/scene_data.h"

#include <set>

namespace raystage {

/// A scene as the kernels read it, kept up to date by redoing only what differs.
class CompiledScene {
public:
    /// After a failure or a stop, the next update picks up what is left. Nothing else may be called until one succeeds.
    void update(const Scene& scene, const std::stop_token& stop);

    /// Goes up whenever the triangles change, or which of them have holes.
    std::uint64_t geometryVersion() const { return geometryVersion_; }
    /// The objects, in order, that the last update only gave another placement. That leaves the version as it is.
    const std::vector<std::uint32_t>& movedObjects() const { return moved_; }
    const ObjectTable& objects() const { return objects_; }
    Warnings warnings() const;

    /// What owns the kernels' arrays. A table that changes is replaced, so whoever holds one can tell. Only the values
    /// of materials are patched in place, which `materialsVersion` counts.
    std::shared_ptr<MaterialTable> materials() const { return materials_; }
    std::shared_ptr<const EnvironmentMap> environment() const { return environment_.value; }
    std::shared_ptr<const LightTable> lights() const { return lights_; }
    std::uint64_t materialsVersion() const { return materialsVersion_; }

    const BackdropImage& backdrop() const { return *backdrop_.value; }

    /// Valid until the next update.
    kernel::SceneData dataFor(const Shot& shot);

private:
    /// Something made from the world's settings. If its image can no longer be read, the old one stays.
    template <class T>
    struct FromWorldImage {
        void reload(const Entity& world, const Key<ImageSource>& key) {
            const std::string wanted = key.appliesTo(world) ? world.get(key).name() : "";
            failure.clear();
            try {
                value = std::make_unique<T>(world);
                imageName = wanted;
            } catch (const Error& error) {
                if (!value || imageName != wanted)
                    throw;
                failure = error.what();
            }
        }

        std::shared_ptr<T> value;
        std::string imageName, failure;
    };

    void patchObjects(const Changes& changes);
    void patchMaterials(const Changes& changes, const Scene& before);
    void updateMaterials(const std::stop_token& stop);
    void updateTangents();
    bool anyMaterial(const std::function<bool(const kernel::Material&)>& test) const;

    Scene scene_;
    std::set<Stage> pending_{Stage::Objects, Stage::Environment};
    ObjectTable objects_;
    std::vector<std::uint32_t> moved_;
    std::shared_ptr<MaterialTable> materials_;
    FromWorldImage<EnvironmentMap> environment_;
    std::shared_ptr<LightTable> lights_;
    std::unique_ptr<ClassicLights> classicLights_; ///< made when Whitted mode first needs them
    FromWorldImage<BackdropImage> backdrop_;
    std::map<std::pair<std::string, bool>, std::vector<kernel::Float3>>
        tangents_; ///< by mesh, and whether of its second UVs
    std::vector<bool> partHasHoles_;
    std::uint64_t geometryVersion_ = 0, materialsVersion_ = 0;
};

} // namespace raystage
