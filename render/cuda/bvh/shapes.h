#pragma once

#include "render/cuda/bvh/box.h"
#include "render/cuda/bvh/layout.h"

#include <array>
#include <span>
#include <stop_token>
#include <vector>

namespace raystage::bvh {

using Corners = std::array<kernel::Float3, 3>;

/// The parts that a tree's items refer to.
struct Shapes {
    std::span<const kernel::Part> parts;
    bool areInWorld; ///< or else in their mesh's own space

    Corners cornersOf(Item triangle) const;
    /// To the triangles of these parts, but for those that have no area or are out of range.
    std::vector<Reference> referencesTo(std::span<const uint32_t> chosen, const std::stop_token& stop) const;
    kernel::BvhPrimitive primitiveOf(Item item) const;
};

/// Both are empty for what is out of range.
Box boxOfSphere(const kernel::Placement<float>& placement);
Box boxOfInstance(const kernel::Placement<float>& placement, std::span<const Box> hull);

kernel::BvhNode instanceNode(const kernel::Placement<float>& placement, uint32_t root, uint32_t firstPart);

} // namespace raystage::bvh
