#include "render/cuda/bvh/wide_tree.h"

#include "render/cuda/bvh/binary_tree.h"
#include "render/cuda/bvh/stopping.h"

#include <utility>

namespace raystage::bvh {
namespace {

using kernel::BvhNode;

void setByte(uint32_t (&words)[2], uint32_t slot, uint32_t value) {
    reinterpret_cast<unsigned char*>(words)[slot] = value;
}

/// Swaps children until each lies as far as it can towards the corner that its slot stands for.
void sortIntoOctants(Brood& brood, SlotBoxes& boxes, Point centre) {
    float merits[BvhNode::width][BvhNode::width]; // by child and slot
    std::array<uint32_t, BvhNode::width> children;
    for (uint32_t child = 0; child < BvhNode::width; ++child) {
        const Point to = brood[child].size() == 0 ? Point{} : boxes[child].centre() - centre;
        for (uint32_t slot = 0; slot < BvhNode::width; ++slot)
            merits[child][slot] =
                (slot & 1 ? to[0] : -to[0]) + (slot & 2 ? to[1] : -to[1]) + (slot & 4 ? to[2] : -to[2]);
        children[child] = child;
    }
    const auto improve = [&](uint32_t a, uint32_t b) {
        if (merits[children[a]][b] + merits[children[b]][a] <= merits[children[a]][a] + merits[children[b]][b])
            return false;
        std::swap(children[a], children[b]), std::swap(brood[a], brood[b]), std::swap(boxes[a], boxes[b]);
        return true;
    };
    for (bool goesOn = true; std::exchange(goesOn, false);)
        for (uint32_t a = 1; a < BvhNode::width; ++a)
            for (uint32_t b = 0; b < a; ++b)
                goesOn |= improve(a, b);
}

/// Makes a wide tree's nodes level by level, so that their order does not depend on the threads.
class Collapser {
public:
    Collapser(WideTree& tree, std::span<Reference> references, bool isForRefitting, const std::stop_token& stop)
        : tree_(tree), references_(references), binary_(references, stop), isForRefitting_(isForRefitting) {}

    void run(const std::stop_token& stop) {
        constexpr int splitsInHull = 5;
        tree_.box = binary_.boxOf(binary_.root());
        for (const Branch branch : binary_.branchesBelow(binary_.root(), splitsInHull))
            tree_.hull.push_back(binary_.boxOf(branch));

        std::vector<Waiting> level{{binary_.root(), addNode({})}};
        for (uint32_t levels = kernel::deepestBvh; !level.empty(); --levels) {
            tree_.nodes.resize(nodeCount_);
            tree_.slotBoxes.resize(isForRefitting_ ? nodeCount_ : 0);
            std::vector<Family> families(level.size());
            forEachIndex(level.size(), stop, [&](std::size_t at) { families[at] = makeNode(level[at], levels); });
            std::vector<Waiting> next;
            for (std::size_t at = 0; at < level.size(); ++at)
                numberChildren(level[at].node, families[at], next);
            tree_.primitives.resize(primitiveCount_);
            forEachIndex(level.size(), stop, [&](std::size_t at) { listPrimitives(level[at].node, families[at]); });
            level = std::move(next);
        }
        tree_.nodes.resize(nodeCount_);
    }

private:
    struct Waiting {
        Branch branch;
        uint32_t node;
    };
    struct Family {
        Brood brood;
        uint32_t innerSlots = 0, placedSlots = 0;

        bool isInner(uint32_t slot) const { return (innerSlots >> slot & 1) != 0; }
    };

    uint32_t addNode(WideTree::Seat seat) {
        if (isForRefitting_)
            tree_.seats.push_back(seat);
        return nodeCount_++;
    }

    Family makeNode(const Waiting& waiting, uint32_t levels) {
        Family family{binary_.broodOf(waiting.branch, levels)};
        SlotBoxes boxes;
        std::ranges::transform(family.brood, boxes.begin(), [&](Branch child) { return binary_.boxOf(child); });
        sortIntoOctants(family.brood, boxes, binary_.boxOf(waiting.branch).centre());

        BvhNode& node = tree_.nodes[waiting.node];
        for (uint32_t slot = 0, primitives = 0; slot < BvhNode::width; ++slot) {
            const Branch child = family.brood[slot];
            if (child.size() == 0)
                continue;
            if (binary_.isLeaf(child)) {
                setByte(node.contents, slot, ((1 << child.size()) - 1) << 5 | primitives);
                primitives += child.size();
            } else {
                setByte(node.contents, slot, 1 << 5 | (BvhNode::firstInnerBit + slot));
                family.innerSlots |= 1 << slot;
            }
            if (child.size() == 1 && !references_[child.begin].item().isTriangle())
                family.placedSlots |= 1 << slot;
        }
        node.stepsAndInnerSlots = family.innerSlots << 24;
        quantise(boxes, node);
        if (isForRefitting_)
            tree_.slotBoxes[waiting.node] = boxes;
        return family;
    }

    void numberChildren(uint32_t node, const Family& family, std::vector<Waiting>& next) {
        tree_.nodes[node].firstChild = nodeCount_, tree_.nodes[node].firstPrimitive = primitiveCount_;
        for (uint32_t slot = 0; slot < BvhNode::width; ++slot) {
            const Branch child = family.brood[slot];
            const uint32_t index = family.isInner(slot)
                                       ? addNode({node, slot})
                                       : std::exchange(primitiveCount_, primitiveCount_ + child.size());
            if (family.placedSlots >> slot & 1)
                tree_.placed.push_back({references_[child.begin].item(), index, {node, slot}});
            else if (family.isInner(slot))
                next.push_back({child, index});
        }
    }

    void listPrimitives(uint32_t node, const Family& family) {
        uint32_t next = tree_.nodes[node].firstPrimitive;
        for (uint32_t slot = 0; slot < BvhNode::width; ++slot)
            if (!family.isInner(slot))
                for (const Reference& reference :
                     references_.subspan(family.brood[slot].begin, family.brood[slot].size()))
                    tree_.primitives[next++] = reference.item();
    }

    WideTree& tree_;
    std::span<const Reference> references_;
    BinaryTree binary_;
    bool isForRefitting_;
    uint32_t nodeCount_ = 0, primitiveCount_ = 0;
};

} // namespace

Box quantise(const SlotBoxes& boxes, BvhNode& node) {
    Box all;
    for (const Box& box : boxes)
        all.include(box);
    const Box grid = all.isEmpty() ? Box{Point{}, Point{}} : all;
    // Steps are powers of two. Those across a flat node are kept from being so small as to slow a processor down.
    const Point leastSteps =
        highest(grid.size(), Point{} + std::max(0x1p-30f * largest(grid.size()), 0x1p-80f)) / 254.99f;
    const Integers exponents = (std::bit_cast<Integers>(leastSteps) + 0x7fffff) >> 23;
    const auto steps = std::bit_cast<Point>(exponents << 23);
    node.origin = {grid.low[0], grid.low[1], grid.low[2]};
    node.stepsAndInnerSlots =
        (node.stepsAndInnerSlots & 0xff000000) | exponents[0] | exponents[1] << 8 | exponents[2] << 16;

    for (uint32_t slot = 0; slot < BvhNode::width; ++slot) {
        if (boxes[slot].isEmpty())
            continue;
        // What these differences round away is far less than the slack that rays are given.
        const Integers low = __builtin_convertvector((boxes[slot].low - grid.low) / steps, Integers);
        const Integers high = 255 - __builtin_convertvector(255 - (boxes[slot].high - grid.low) / steps, Integers);
        for (int axis = 0; axis < 3; ++axis)
            setByte(node.low[axis], slot, low[axis]), setByte(node.high[axis], slot, high[axis]);
    }
    return all;
}

WideTree::WideTree(std::vector<Reference> references, bool isForRefitting, const std::stop_token& stop) {
    Collapser(*this, references, isForRefitting, stop).run(stop);
}

} // namespace raystage::bvh
