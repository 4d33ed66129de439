#pragma once

#include "render/compile/compiled_scene.h"
#include "render/cuda/bundle.h"
#include "render/cuda/bvh/bvh.h"

namespace raystage::cuda {

/// A compiled scene and its trees on a device. An update uploads only what the edit touched.
class SceneCopy {
public:
    SceneCopy(Memory& memory, Bvh::Use use) : memory_(memory), bvh_(use) {}

    /// As `Backend::follow`.
    void follow(const CompiledScene& scene, bool hasNewGeometry, const std::stop_token& stop);
    /// Uploads what belongs to this shot alone, or changes between passes. The result is valid until the next call.
    DeviceScene sceneFor(const kernel::SceneData& data);

    const Bvh& bvh() const { return bvh_; }

private:
    struct MeshCopy {
        MeshCopy(Mesh host, Memory& memory, Addresses& addresses) : mesh(std::move(host)), arrays(memory, addresses) {}
        Mesh mesh;
        Bundle arrays;
    };

    void followTrees(const CompiledScene& scene, bool hasNewGeometry, const std::stop_token& stop);
    void followMeshes(const ObjectTable& table, const std::stop_token& stop);
    void followImages(const CompiledScene& scene, const std::stop_token& stop);
    void uploadMaterials();
    void uploadParts(const ObjectTable& table);
    void refreshParts(const ObjectTable& table, std::span<const std::uint32_t> objects);
    void refill(Bundle& bundle, const auto& record);

    Memory& memory_;
    Bvh bvh_;
    Buffer nodes_{memory_}, primitives_{memory_};

    // Holding the tables keeps their addresses from being used again while copies go by them.
    std::shared_ptr<MaterialTable> materialTable_;
    std::shared_ptr<const EnvironmentMap> environmentMap_;
    std::shared_ptr<const LightTable> lightTable_;
    const kernel::Image* environmentImage_ = nullptr; ///< null while its strength is 0
    std::uint64_t materialsVersion_ = 0;

    Addresses addresses_;
    std::map<const void*, MeshCopy> meshes_; ///< by their positions
    std::map<const void*, Bundle> images_;   ///< by their largest levels
    Bundle maps_{memory_, addresses_}, materials_{memory_, addresses_}, parts_{memory_, addresses_};
    Bundle environment_{memory_, addresses_}, lights_{memory_, addresses_};
    Bundle albedos_{memory_, addresses_}, shot_{memory_, addresses_};
};

} // namespace raystage::cuda
