#pragma once

#include "render/cpu/batch.h"

#include <array>
#include <bit>
#include <vector>

namespace raystage::kernel {

/// Records stored field by field, with no gaps between them: whatever lanes go in, full batches come out.
template <template <class> class Record, uint32_t Capacity>
class Queue {
public:
    bool empty() const { return size_ == 0; }

    void push(Flags active, const Record<Floats>& record) {
        if (!any(active))
            return;
        const Packer packer(active);
        const uint32_t size = size_;
#pragma GCC unroll 32
        for (std::size_t field = 0; field < fields; ++field)
            packer.store(itemOf<UInts>(record, field), &columns_[field][size]);
        size_ = size + countOf(active);
    }

    /// Calls visit(record, active) for each batch, and empties the queue. `visit` must not push to it.
    template <class Visit>
    void drain(Visit visit) {
        for (uint32_t first = 0; first < size_; first += laneCount) {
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

/// Gives back the newest records first, which keeps a branching tree of rays small. It grows as it must.
template <template <class> class Record>
class Stack {
public:
    std::size_t size() const { return records_.size(); }

    void push(Flags active, const Record<Floats>& record) {
        forEachLane(active, [&](int lane) {
            std::array<uint32_t, sizeof(Record<float>) / 4> fields;
            for (std::size_t field = 0; field < fields.size(); ++field)
                fields[field] = itemOf<uint32_t>(record, field * laneCount + lane);
            records_.push_back(std::bit_cast<Record<float>>(fields));
        });
    }

    Record<Floats> pop(Flags& active) {
        active = firstLanes(records_.size());
        const std::size_t first = records_.size() - countOf(active);
        const Record<Floats> batch =
            fetchLanes<Record, Floats>(active, [&](int lane) { return records_[first + lane]; });
        records_.resize(first);
        return batch;
    }

private:
    std::vector<Record<float>> records_;
};

} // namespace raystage::kernel
