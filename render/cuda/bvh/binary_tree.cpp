#include "render/cuda/bvh/binary_tree.h"

#include "render/cuda/bvh/binning.h"
#include "render/cuda/bvh/stopping.h"

#include <tbb/parallel_invoke.h>

#include <utility>

namespace raystage::bvh {
namespace {

/// Of testing a primitive, where testing a node's eight boxes costs 1.
constexpr float primitiveCost = 0.3f;

} // namespace

struct BinaryTree::Built {
    Box box;
    std::array<float, width - 1> costs; ///< the least that it can cost in 1, 2 and up to 7 slots
    Branch branch;
    uint32_t height;
    bool hasPlaced; ///< a sphere or an instance, which needs a slot of its own
};

BinaryTree::BinaryTree(std::span<Reference> references, const std::stop_token& stop)
    : references_(references), forks_(std::make_unique_for_overwrite<Fork[]>(references.size())) {
    if (!references.empty())
        root_ = build(0, references.size(), centresOf(references), splitsPerLevel * kernel::deepestBvh, stop).branch;
}

BinaryTree::Built BinaryTree::build(uint32_t begin, uint32_t end, const Box& centres, uint32_t splitsLeft,
                                    const std::stop_token& stop) {
    const std::span<Reference> references = references_.subspan(begin, end - begin);
    if (references.size() == 1) {
        Built leaf{references[0].box(), {}, {begin, end}, 0, !references[0].item().isTriangle()};
        leaf.costs.fill(leaf.box.area() * primitiveCost);
        return leaf;
    }
    const bool isLarge = references.size() > 4096;
    if (isLarge)
        throwIfStopped(stop);
    const bool mustHalve = std::cmp_greater_equal(std::bit_width(references.size() - 1), splitsLeft);
    const Halves halves = mustHalve ? splitEvenly(references, centres) : splitBySurfaceArea(references, centres);

    const auto buildLeft = [&] {
        return build(begin, begin + halves.leftCount, halves.leftCentres, splitsLeft - 1, stop);
    };
    const auto buildRight = [&] {
        return build(begin + halves.leftCount, end, halves.rightCentres, splitsLeft - 1, stop);
    };
    if (!isLarge)
        return join(buildLeft(), buildRight());
    Built left{}, right{};
    Uninterrupted both;
    tbb::parallel_invoke([&] { left = buildLeft(); }, [&] { right = buildRight(); }, both.context);
    return join(left, right);
}

/// The dynamic programme of Ylitie, Karras and Laine, which finds the wide tree with the least surface area cost.
BinaryTree::Built BinaryTree::join(const Built& left, const Built& right) {
    Built both{left.box,
               {},
               {left.branch.begin, right.branch.end, right.branch.begin},
               std::max(left.height, right.height) + 1,
               left.hasPlaced || right.hasPlaced};
    both.box.include(right.box);
    const auto &low = both.box.low, &high = both.box.high;
    Fork& fork = forks_[both.branch.middle];
    fork = {{low[0], low[1], low[2]}, {high[0], high[1], high[2]}, left.branch.middle, right.branch.middle};
    fork.height = both.height;

    std::array<float, width - 1> shared; // among 2, 3 and up to 8 slots
#pragma GCC unroll 8
    for (uint32_t extra = 0; extra < width - 1; ++extra) {
        float least = left.costs[0] + right.costs[extra];
        uint32_t toLeft = 0;
#pragma GCC unroll 8
        for (uint32_t tried = 1; tried <= extra; ++tried) {
            const float cost = left.costs[tried] + right.costs[extra - tried];
            toLeft = cost < least ? tried : toLeft, least = std::min(least, cost);
        }
        shared[extra] = least, fork.leftSlots[extra] = toLeft + 1;
    }

    const float asNode = both.box.area() + shared.back(), asLeaf = both.box.area() * primitiveCost * both.branch.size();
    fork.isLeaf = both.branch.size() <= kernel::BvhNode::largestLeaf && !both.hasPlaced && asLeaf <= asNode;
    both.costs[0] = fork.isLeaf ? asLeaf : asNode;
    for (uint32_t extra = 0; extra < width - 2; ++extra) {
        fork.leftSlots[extra] *= shared[extra] <= both.costs[extra];
        both.costs[extra + 1] = std::min(both.costs[extra], shared[extra]);
    }
    return both;
}

Box BinaryTree::boxOf(Branch branch) const {
    if (branch.size() <= 1)
        return branch.size() == 0 ? Box() : references_[branch.begin].box();
    return {pointOf(forks_[branch.middle].low), pointOf(forks_[branch.middle].high)};
}

bool BinaryTree::isLeaf(Branch branch) const {
    return branch.size() == 1 ? !references_[branch.begin].item().isInstance() : forks_[branch.middle].isLeaf;
}

std::pair<Branch, Branch> BinaryTree::halvesOf(Branch branch) const {
    const Fork& fork = forks_[branch.middle];
    return {{branch.begin, branch.middle, fork.leftMiddle}, {branch.middle, branch.end, fork.rightMiddle}};
}

void BinaryTree::spread(Branch branch, uint32_t slots, Branch*& next) const {
    if (branch.size() <= 1 || slots == 1) {
        *next++ = branch;
    } else if (const uint32_t toLeft = forks_[branch.middle].leftSlots[slots - 2]; toLeft == 0) {
        spread(branch, slots - 1, next);
    } else {
        const auto [left, right] = halvesOf(branch);
        spread(left, toLeft, next), spread(right, slots - toLeft, next);
    }
}

Brood BinaryTree::broodOf(Branch branch, uint32_t levels) const {
    Brood brood;
    Branch* next = brood.data();
    spread(branch, width, next);
    const auto isTooHigh = [&](Branch child) {
        return child.size() > 1 && forks_[child.middle].height > splitsPerLevel * (levels - 1);
    };
    if (std::ranges::any_of(brood, isTooHigh)) {
        brood = {};
        std::ranges::copy(branchesBelow(branch, splitsPerLevel), brood.begin());
    }
    return brood;
}

std::vector<Branch> BinaryTree::branchesBelow(Branch branch, int splits) const {
    std::vector<Branch> branches{branch};
    for (; splits > 0; --splits)
        for (std::size_t at = branches.size(); at-- > 0;)
            if (branches[at].size() > 1) {
                const auto [left, right] = halvesOf(branches[at]);
                branches[at] = left, branches.push_back(right);
            }
    return branches;
}

} // namespace raystage::bvh
