#pragma once

#include "render/kernel/number.h"

namespace raystage::kernel {

template <class F>
struct Choice {
    UInt<F> index;
    F remainder; ///< where in the entry's share the random number fell, which is as good as a new one
};

/// Picks entries in proportion to their weights, keeping the order of the random numbers so that strata survive.
/// A guide table (Chen and Asau) makes the expected time constant.
struct Distribution {
    static constexpr uint32_t total = 1u << 31;

    const uint32_t* starts; ///< of each entry's share of `total`, and then `total` itself
    const uint32_t* guide;  ///< the entry that holds each multiple of 2^guideShift
    uint32_t guideShift, count;

    /// `u` is below `total`. The loops are short, so that the cache misses of different lanes overlap.
    template <class F>
    KERNEL Choice<F> at(UInt<F> u, Mask<F> active) const {
        UInt<F> index = fetchWords<F>(active, [&](int lane) { return guide[laneOf(u, lane) >> guideShift]; });
        index = fetchWords<F>(active, [&](int lane) {
            return laneOf(index, lane) + uint32_t(starts[laneOf(index, lane) + 1] <= laneOf(u, lane));
        });
        return fetchLanes<Choice, F>(active, [&](int lane) { return from(laneOf(index, lane), laneOf(u, lane)); });
    }

private:
    KERNEL Choice<float> from(uint32_t index, uint32_t u) const {
        // Two steps with no branch reach nearly every entry, and the loop is then well predicted.
        index += starts[index + 1] <= u;
        while (starts[index + 1] <= u)
            ++index;
        const auto share = float(starts[index + 1] - starts[index]);
        return {index, min(float(u - starts[index]) / share, almostOne)};
    }
};

} // namespace raystage::kernel
