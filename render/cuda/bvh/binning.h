#pragma once

#include "render/cuda/bvh/box.h"

#include <span>

namespace raystage::bvh {

/// References that have been put in two groups, and the box around each group's centres.
struct Halves {
    uint32_t leftCount = 0;
    Box leftCentres, rightCentres;
};

Box centresOf(std::span<const Reference> references);

/// Both need at least two references, and leave neither group empty.
Halves splitBySurfaceArea(std::span<Reference> references, const Box& centres);
Halves splitEvenly(std::span<Reference> references, const Box& centres);

} // namespace raystage::bvh
