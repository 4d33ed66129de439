#pragma once

#include "render/kernel/part.h"

// Ylitie, Karras and Laine, "Efficient Incoherent Ray Traversal on GPUs Through Compressed Wide BVHs".
namespace raystage::kernel {

/// Up to eight boxes on a grid of 255 steps each way. A child's slot has bit 0, 1 or 2 set if it lies on the high side
/// in X, Y or Z, so a ray's octant gives the order in which to visit them. Each pair of words has a byte for each slot.
struct alignas(16) BvhNode {
    static constexpr uint32_t width = 8, largestLeaf = 3;
    /// In the mask of what a ray meets, the bits below this stand for primitives and the rest for inner children.
    static constexpr uint32_t firstInnerBit = width * largestLeaf;

    Float3 origin;
    uint32_t stepsAndInnerSlots; ///< the float exponent of each axis's step; then a bit for each slot that holds a node
    uint32_t firstChild, firstPrimitive;
    uint32_t contents[2]; ///< the child's bits in that mask: five for where they start, and above them the bits
    uint32_t low[3][2], high[3][2];

    KERNEL bool isInstance() const { return stepsAndInnerSlots == 0; }
};
static_assert(sizeof(BvhNode) == 80);

/// A placed tree. It stands among the top tree's nodes, so that rays come to it in the same near-to-far order.
struct alignas(16) BvhInstance {
    Float3 translation;
    uint32_t noSteps;
    uint32_t root, firstPart;
    Basis<float> inverseRows;
    uint32_t unused[5];
};
static_assert(sizeof(BvhInstance) == sizeof(BvhNode));

/// A triangle or a placed unit sphere.
struct alignas(16) BvhPrimitive {
    struct alignas(16) Row {
        /// One coordinate of a triangle's three corners, so that loading the rows in turn permutes the axes for free.
        /// For a sphere, a row of the inverse of its part's linear map.
        Float3 values;
        uint32_t word;
    };
    /// A sphere has this in all three words, so that any row tells.
    static constexpr uint32_t sphereBit = 1u << 31;

    Row rows[3];

    KERNEL bool isSphere() const { return (rows[2].word & sphereBit) != 0; }
    /// In a placed tree, it counts on from the instance's first part.
    KERNEL uint32_t part() const { return rows[0].word & ~sphereBit; }
    KERNEL uint32_t triangle() const { return rows[1].word; }
    KERNEL bool hasHoles() const { return (rows[2].word & 1) != 0; }
};
static_assert(sizeof(BvhPrimitive) == 48);

/// The most levels of nodes in the top tree, and in each tree that it places.
inline constexpr uint32_t deepestBvh = 16;

/// The trees refer to their nodes and primitives by index, so the arrays can be copied anywhere.
struct BvhData {
    const BvhNode* nodes;
    const BvhPrimitive* primitives;
    uint32_t root;
};

} // namespace raystage::kernel
