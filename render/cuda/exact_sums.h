#pragma once

#include "render/cuda/queue.h"

namespace raystage::cuda {

/// Sums that come out the same in whatever order threads add to them, as floats would not. Each is two integers: the
/// multiples of 256, which only very bright samples have, and the rest in steps of 2^-36. It takes 2^19 terms.
struct ExactSums {
    using Integer = unsigned long long; ///< in two's complement, as CUDA has no atomic add for signed ones
    static constexpr float coarseStep = 0x1p8f, fineStep = 0x1p-36f, largestTerm = 0x1p51f;

    Integer *coarse, *fine;

    KERNEL void clear(uint32_t index) const { coarse[index] = fine[index] = 0; }

    KERNEL void add(uint32_t index, float term) const {
        if (term == 0)
            return;
        term = kernel::clamp(term, -largestTerm, largestTerm);
        const float steps = ::truncf(term / coarseStep);
        if (steps != 0)
            addAtomically(coarse[index], Integer(::llrintf(steps)));
        addAtomically(fine[index], Integer(::llrintf((term - steps * coarseStep) / fineStep)));
    }

    KERNEL float operator[](uint32_t index) const {
        return float(std::int64_t(coarse[index])) * coarseStep + float(std::int64_t(fine[index])) * fineStep;
    }
};

} // namespace raystage::cuda
