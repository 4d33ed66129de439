#pragma once

#include "render/cpu/batch.h"

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <vector>

namespace raystage::kernel {

template <template <class> class Record>
Record<float> recordIn(const Record<Floats>& batch, int lane) {
    std::array<uint32_t, sizeof(Record<float>) / 4> fields;
    for (std::size_t field = 0; field < fields.size(); ++field)
        fields[field] = itemOf<uint32_t>(batch, field * laneCount + lane);
    return std::bit_cast<Record<float>>(fields);
}

/// Writes the active lanes with no gaps into columns that are `rows` apart, and returns how many there were.
template <template <class> class Record>
uint32_t storeBatch(Flags active, const Record<Floats>& batch, uint32_t* columns, std::size_t rows) {
    const Packer packer(active);
#pragma GCC unroll 32
    for (std::size_t field = 0; field < sizeof(Record<float>) / 4; ++field)
        packer.store(itemOf<UInts>(batch, field), columns + field * rows);
    return countOf(active);
}

template <template <class> class Record>
Record<Floats> loadBatch(const uint32_t* columns, std::size_t rows) {
    Record<Floats> batch;
#pragma GCC unroll 32
    for (std::size_t field = 0; field < sizeof(Record<float>) / 4; ++field)
        std::memcpy(reinterpret_cast<char*>(&batch) + field * sizeof(Floats), columns + field * rows, sizeof(Floats));
    return batch;
}

/// Calls visit(batch, indices, active) for all of the records.
template <template <class> class Record, class Visit>
void forEachBatch(std::span<const Record<float>> records, Visit visit) {
    for (uint32_t first = 0; first < records.size(); first += laneCount) {
        const Flags active = firstLanes(records.size() - first);
        visit(fetchLanes<Record, Floats>(active, [&](int lane) { return records[first + lane]; }),
              laneNumbers() + first, active);
    }
}

/// Records stored field by field, with no gaps between them: whatever lanes go in, full batches come out.
template <template <class> class Record, uint32_t Capacity>
class Queue {
public:
    bool empty() const { return size_ == 0; }

    void push(Flags active, const Record<Floats>& record) {
        if (!any(active))
            return;
        size_ += storeBatch(active, record, columns_.data() + size_, rows);
    }

    /// Calls visit(record, active) for each batch, and empties the queue. `visit` must not push to it.
    template <class Visit>
    void drain(Visit visit) {
        for (uint32_t first = 0; first < size_; first += laneCount)
            visit(loadBatch<Record>(columns_.data() + first, rows), firstLanes(size_ - first));
        size_ = 0;
    }

private:
    static constexpr std::size_t fields = sizeof(Record<float>) / 4;
    /// The spare cache line takes the end of the last push, and keeps the columns in different cache sets.
    static constexpr std::size_t rows = Capacity + 16;
    alignas(64) std::array<uint32_t, fields * rows> columns_{};
    uint32_t size_ = 0;
};

/// Gives back the newest records first, which keeps a branching tree of rays small. It grows as it must.
template <template <class> class Record>
class Stack {
public:
    std::size_t size() const { return size_; }

    void push(Flags active, const Record<Floats>& record) {
        if (!any(active))
            return;
        if (size_ + laneCount > rows_)
            grow();
        size_ += storeBatch(active, record, &columns_[size_], rows_);
    }

    Record<Floats> pop(Flags& active) {
        active = firstLanes(size_);
        size_ -= countOf(active);
        return loadBatch<Record>(&columns_[size_], rows_);
    }

private:
    static constexpr std::size_t fields = sizeof(Record<float>) / 4;

    [[gnu::noinline]] void grow() {
        const std::size_t rows = 2 * rows_ + 80;
        std::vector<uint32_t> columns(fields * rows);
        for (std::size_t field = 0; field < fields; ++field)
            std::copy_n(columns_.data() + field * rows_, size_, &columns[field * rows]);
        columns_ = std::move(columns), rows_ = rows;
    }

    std::vector<uint32_t> columns_;
    std::size_t rows_ = 0, size_ = 0;
};

} // namespace raystage::kernel
