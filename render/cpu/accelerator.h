#pragma once

#include "render/compile/objects.h"

#include <tbb/task_group.h>

#include <map>
#include <stop_token>

struct RTCDeviceTy;
struct RTCSceneTy;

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

    RTCSceneTy* handle() const { return top_.get(); }
    /// How far below a level surface its rays may start, in metres.
    float roundingInHeight() const;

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
    void attachFlattened(const ObjectTable& table, const Object& object);
    void attachInstance(const ObjectTable& table, const Object& object, RTCSceneTy* tree);

    Use use_;
    std::shared_ptr<RTCDeviceTy> device_;
    /// Each tree keeps a pointer to the context that it was built under, which TBB follows whenever anything is
    /// cancelled. So that context must outlast the trees.
    tbb::task_group_context buildContext_{tbb::task_group_context::isolated};
    std::map<TreeKey, Tree> trees_;
    std::vector<std::vector<glm::vec3>> worldPositions_;
    SceneHandle top_;
};

} // namespace raystage
