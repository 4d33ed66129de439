#pragma once

#include "render/cuda/bvh/layout.h"

#include <memory>
#include <span>
#include <stop_token>
#include <vector>

namespace raystage {

struct Bounds;
struct ObjectTable;

/// Compressed wide trees over a scene's objects, for `kernel::BvhTracer`. That also reads the table's parts.
class Bvh {
public:
    enum class Use {
        Editing,   ///< every object is an instance, so that a move touches only the top tree
        Rendering, ///< what is not worth instancing goes into the top tree, which is faster to trace
    };

    struct Range {
        std::size_t first = 0, count = 0;
    };
    /// The items that differ from those after the last call that succeeded. An array's size may have changed too.
    struct Changes {
        Range nodes, primitives;
    };

    explicit Bvh(Use use);
    ~Bvh();

    /// Keeps the trees of the meshes that it already has. Throws Cancelled after a stop.
    Changes build(const ObjectTable& table, const std::stop_token& stop);

    /// Follows objects of which only the placement changed. After a failure or a stop, `build` must come next.
    Changes move(const ObjectTable& table, const std::vector<std::uint32_t>& objects, const std::stop_token& stop);

    /// There is always a node, but there may be no primitive.
    std::span<const kernel::BvhNode> nodes() const;
    std::span<const kernel::BvhPrimitive> primitives() const;
    /// Points to those two arrays. For a device, put its copies in their place. Any build or move may change the root.
    kernel::BvhData data() const;

    /// Around all that rays can meet, with a little to spare.
    Bounds bounds() const;

private:
    class Levels;
    std::unique_ptr<Levels> levels_;
};

} // namespace raystage
