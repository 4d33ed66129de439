#pragma once

#include "render/compile/objects.h"
#include "render/cuda/bvh/bvh.h"
#include "render/cuda/bvh/shapes.h"
#include "render/cuda/bvh/wide_tree.h"

#include <map>
#include <optional>

namespace raystage::bvh {

/// The arrays that all trees share.
struct Arrays {
    struct Extent {
        Bvh::Range nodes, primitives;
    };

    /// Writes a tree where the last one ended, and returns where it lies.
    Extent append(const WideTree& tree, const Shapes& shapes);
    /// Moves a tree down to where the last one ended.
    Extent append(const Extent& old);

    std::vector<kernel::BvhNode> nodes;
    std::vector<kernel::BvhPrimitive> primitives;
    std::size_t nodesEnd = 0, primitivesEnd = 0;
};

/// The trees that instances place, which come first in the arrays and are kept from one build to the next.
class MeshTrees {
public:
    struct Tree {
        std::vector<Box> hull;
        Arrays::Extent extent;
        bool isWanted = false;
        Shapes shapes; ///< valid until it is stored
        std::optional<WideTree> unstored;
    };

    /// Begins a build, in which no tree is wanted yet.
    void reset();
    /// The tree stays at its address for as long as each build wants it.
    Tree& want(const ObjectTable& table, const Object& object);
    void buildWanted(bool splitsTriangles, const std::stop_token& stop);
    /// Drops the trees that are not wanted, and writes the new ones. Returns what stayed in its place.
    Arrays::Extent store(Arrays& arrays);

private:
    /// A mesh, and which of its slots have holes.
    using Key = std::pair<std::string, std::vector<bool>>;

    std::map<Key, Tree> trees_;
};

} // namespace raystage::bvh
