#pragma once

#include "render/cuda/bvh/box.h"
#include "render/cuda/bvh/layout.h"

#include <array>
#include <memory>
#include <span>
#include <stop_token>
#include <vector>

namespace raystage::bvh {

/// A run of references that one branch holds.
struct Branch {
    uint32_t begin = 0, end = 0;
    uint32_t middle = 0; ///< where its second half begins, which no other branch has in common with it

    uint32_t size() const { return end - begin; }
};

/// The branches that become the children of one wide node. Those left over are empty.
using Brood = std::array<Branch, kernel::BvhNode::width>;

/// A tree with one reference in each leaf, which knows the cheapest way to gather its branches into wide nodes.
class BinaryTree {
public:
    /// Reorders the references, which must outlive it. Throws Cancelled after a stop.
    BinaryTree(std::span<Reference> references, const std::stop_token& stop);

    Branch root() const { return root_; }
    Box boxOf(Branch branch) const;
    /// Whether a child of a wide node holds its primitives, and is no node or instance.
    bool isLeaf(Branch branch) const;
    /// With these children, the node and those under it fit into `levels` levels. The root fits into `deepestBvh`.
    Brood broodOf(Branch branch, uint32_t levels) const;
    /// The branches so many splits down, and the leaves above them.
    std::vector<Branch> branchesBelow(Branch branch, int splits) const;

private:
    static constexpr uint32_t width = kernel::BvhNode::width, splitsPerLevel = 3;

    struct Fork {
        kernel::Float3 low, high;
        uint32_t leftMiddle, rightMiddle;
        /// Of 2, 3 and up to 8 slots, how many go to the left half. 0 means that one slot fewer is as good.
        std::uint8_t leftSlots[width - 1];
        std::uint8_t height : 7, isLeaf : 1;
    };
    struct Built;

    Built build(uint32_t begin, uint32_t end, const Box& centres, uint32_t splitsLeft, const std::stop_token& stop);
    Built join(const Built& left, const Built& right);
    std::pair<Branch, Branch> halvesOf(Branch branch) const;
    void spread(Branch branch, uint32_t slots, Branch*& next) const;

    std::span<Reference> references_;
    std::unique_ptr<Fork[]> forks_; ///< by their middles
    Branch root_;
};

} // namespace raystage::bvh
