#pragma once

#include "render/kernel/number.h"

#include <cstddef>

namespace raystage::cuda {

using std::uint32_t;

/// Returns what was there before. The host runs a stage's threads one after another.
template <class Integer>
KERNEL Integer addAtomically(Integer& sum, Integer amount) {
#ifdef __CUDACC__
    return atomicAdd(&sum, amount);
#else
    return (sum += amount) - amount;
#endif
}

/// Records on the device. Each 32 of them are stored word by word, so that a warp reads and writes whole lines.
template <class Record>
struct Records {
    static constexpr std::size_t lanes = 32, fields = sizeof(Record) / 4;
    static_assert(sizeof(Record) % 4 == 0);

    static constexpr std::size_t bytesFor(std::size_t count) {
        return (count + lanes - 1) / lanes * lanes * sizeof(Record);
    }

    uint32_t* words;

    KERNEL Record load(uint32_t index) const {
        uint32_t values[fields];
        for (std::size_t field = 0; field < fields; ++field)
            values[field] = columnOf(index)[field * lanes];
        return kernel::itemOf<Record>(values, 0);
    }

    KERNEL void store(uint32_t index, const Record& record) const {
        for (std::size_t field = 0; field < fields; ++field)
            columnOf(index)[field * lanes] = kernel::itemOf<uint32_t>(record, field);
    }

private:
    KERNEL uint32_t* columnOf(uint32_t index) const { return words + index / lanes * lanes * fields + index % lanes; }
};

/// Takes records from many threads, in no fixed order. Those that do not fit are counted, so that the host can tell.
template <class Record>
struct Queue {
    Records<Record> records;
    uint32_t* size;
    uint32_t first, capacity; ///< the part of the records that it uses

    KERNEL bool holds(uint32_t index) const { return index < *size && index < capacity; }
    KERNEL Record operator[](uint32_t index) const { return records.load(first + index); }

    KERNEL void push(const Record& record) const {
        if (const uint32_t index = addAtomically(*size, 1u); index < capacity)
            records.store(first + index, record);
    }
};

} // namespace raystage::cuda
