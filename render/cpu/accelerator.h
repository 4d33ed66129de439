#pragma once

#include "render/compile/objects.h"
#include "render/cpu/kernel_module.h"
#include "render/cpu/sphere_list.h"

#include <tbb/task_group.h>

#include <map>
#include <stop_token>

struct RTCDeviceTy;

namespace raystage {

/// Embree's bounding volume hierarchies over a scene's objects.
class Accelerator {
public:
    enum class Use {
        Editing,   ///< every object is an instance, so that a move rebuilds only the top level
        Rendering, ///< what is not worth instancing goes into one tree, which is faster to trace
    };

    explicit Accelerator(Use use);

    /// The table must outlive the tracing. Throws Cancelled after a stop.
    void build(const ObjectTable& table, const std::stop_token& stop);

    /// Follows objects, given in order, of which only the placement changed. While the same ones go on moving, this
    /// does not cost the size of the scene. After a failure or a stop, `build` must come next.
    void move(const ObjectTable& table, const std::vector<std::uint32_t>& objects, const std::stop_token& stop);

    kernel::Trees trees() const { return {resting_.get(), moving_.get(), spheres_.nodes()}; }
    Bounds bounds() const;

private:
    using SceneHandle = std::shared_ptr<RTCSceneTy>;
    /// A mesh, and which of its slots have holes.
    using TreeKey = std::pair<std::string, std::vector<bool>>;
    struct Tree {
        Mesh mesh; ///< whose arrays the tree reads
        SceneHandle scene;
    };

    SceneHandle newScene(std::size_t triangles) const;
    void commit(RTCSceneTy* scene, const std::stop_token& stop) const;
    void attachParts(RTCSceneTy* scene, std::span<const kernel::Part> parts, std::uint32_t firstId,
                     std::span<const glm::vec3> positions) const;
    void attachFlattened(RTCSceneTy* scene, const ObjectTable& table, const Object& object);
    void attachInstance(RTCSceneTy* scene, const ObjectTable& table, const Object& object, RTCSceneTy* tree);
    void attachAgain(RTCSceneTy* scene, const ObjectTable& table, const Object& object, const std::stop_token& stop);
    void detach(RTCSceneTy* scene, const Object& object);
    Tree newTree(const ObjectTable& table, const Object& object) const;
    static TreeKey keyOf(const ObjectTable& table, const Object& object);

    Use use_;
    std::shared_ptr<RTCDeviceTy> device_;
    /// Each tree keeps a pointer to the context that it was built under, which TBB follows whenever anything is
    /// cancelled. So that context must outlast the trees.
    tbb::task_group_context buildContext_{tbb::task_group_context::isolated};
    std::map<TreeKey, Tree> trees_;
    std::map<std::uint32_t, std::vector<glm::vec3>> worldPositions_; ///< of flattened meshes, by their first parts
    SceneHandle resting_, moving_;
    SphereList spheres_;
    bool listsSpheres_ = false; ///< or else leaves them to Embree
    std::vector<std::uint32_t> movingObjects_;
};

} // namespace raystage
