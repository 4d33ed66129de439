#pragma once

#include "render/cuda/bvh/box.h"
#include "render/cuda/bvh/layout.h"

#include <array>
#include <stop_token>
#include <vector>

namespace raystage::bvh {

using SlotBoxes = std::array<Box, kernel::BvhNode::width>;

/// Gives a node a grid, and the boxes on it that hold these. Returns the box around them all.
Box quantise(const SlotBoxes& boxes, kernel::BvhNode& node);

/// One tree, with indices that count from its own root and its own first primitive.
struct WideTree {
    /// A slot of a node.
    struct Seat {
        uint32_t node, slot;
    };
    /// A sphere or an instance, and the index of its primitive or node.
    struct Placed {
        Item item;
        uint32_t index;
        Seat seat;
    };

    /// Throws Cancelled after a stop.
    WideTree(std::vector<Reference> references, bool isForRefitting, const std::stop_token& stop);

    /// Children come after their parents. The nodes for instances are left blank.
    std::vector<kernel::BvhNode> nodes;
    std::vector<Item> primitives;
    std::vector<Placed> placed;
    Box box;
    /// A few boxes that cover the items more closely than one, however they are turned.
    std::vector<Box> hull;
    /// One for each node, if it is for refitting.
    std::vector<SlotBoxes> slotBoxes;
    std::vector<Seat> seats;
};

} // namespace raystage::bvh
