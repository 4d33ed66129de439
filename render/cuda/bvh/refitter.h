#pragma once

#include "render/cuda/bvh/wide_tree.h"

#include <set>
#include <span>
#include <unordered_map>

namespace raystage::bvh {

/// Keeps a tree's boxes around its spheres and instances as they move, at a cost that follows how many do.
class Refitter {
public:
    /// Takes what it needs out of a tree that was built for refitting.
    explicit Refitter(WideTree& tree);

    /// Null unless the part is a sphere in the tree, or the first of an instance.
    const WideTree::Placed* find(uint32_t part) const;
    void setBox(WideTree::Seat seat, const Box& box);
    /// Follows the boxes that were set up to the root, and returns the box around everything.
    Box refit(std::span<kernel::BvhNode> nodes);
    /// Whether the nodes have grown so much that rays would be markedly faster in a new tree.
    bool isWorn() const;

private:
    std::vector<SlotBoxes> slotBoxes_;
    std::vector<WideTree::Seat> seats_;
    std::unordered_map<uint32_t, WideTree::Placed> placedByPart_;
    std::set<uint32_t, std::greater<>> stale_;
    Box box_;
    double area_ = 0, areaWhenBuilt_ = 0;
};

} // namespace raystage::bvh
