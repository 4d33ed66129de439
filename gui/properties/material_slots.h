#pragma once

#include "scenegraph/model/edit.h"

namespace raystage {

/// Slots that hold the same material, and that are given another one together.
struct SlotGroup {
    struct Slot {
        Id shape;
        std::size_t index;
    };
    Id material; ///< None if they are empty
    std::vector<Slot> members;
};

/// Of the shapes at or under the nodes. One shape has a group for each slot; several have one for each material.
std::vector<SlotGroup> slotGroupsOf(const Scene& scene, const std::vector<Id>& nodes);

Edits assignMaterial(const Scene& scene, const SlotGroup& group, Id material);

/// Gives the slots a material of their own, which starts as a copy of the one they had.
Edits assignNewMaterial(const Scene& scene, const SlotGroup& group);

} // namespace raystage
