#pragma once

#include "render/cpu/lanes.h"

namespace raystage::kernel {

/// Records stored field by field, with no gaps between them: whatever lanes go in, full batches come out.
template <template <class> class Record, uint32_t Capacity>
class Queue {
public:
    bool empty() const { return size_ == 0; }

    void push(Flags active, const Record<Floats>& record) {
        if (!any(active))
            return;
        const UIntBatch order = xsimd::compress(laneNumbers().lanes, active.forUInts());
        const uint32_t size = size_;
#pragma GCC unroll 32
        for (std::size_t field = 0; field < fields; ++field)
            xsimd::swizzle(readLane<UIntBatch>(record, field), order).store_unaligned(&columns_[field][size]);
        size_ = size + __builtin_popcount(active.bits());
    }

    /// Calls visit(record, active) for each batch, and empties the queue. `visit` must not push to it.
    template <class Visit>
    void drain(Visit visit) {
        for (uint32_t first = 0; first < size_; first += Floats::count) {
            Record<Floats> record;
#pragma GCC unroll 32
            for (std::size_t field = 0; field < fields; ++field)
                std::memcpy(reinterpret_cast<char*>(&record) + field * sizeof(Floats), &columns_[field][first],
                            sizeof(Floats));
            visit(record, firstLanes(size_ - first));
        }
        size_ = 0;
    }

private:
    static constexpr std::size_t fields = sizeof(Record<float>) / 4;
    /// The spare cache line takes the end of the last push, and keeps the columns in different cache sets.
    alignas(64) uint32_t columns_[fields][Capacity + 16] = {};
    uint32_t size_ = 0;
};

} // namespace raystage::kernel
