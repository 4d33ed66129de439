#pragma once

#include "render/kernel/number.h"

// Stands in for lanes.h in the module that runs the kernels on plain floats, as a GPU does. It is there to be
// compared with and to be debugged.
namespace raystage::kernel {

using Flags = bool;
using UInts = uint32_t;
using Floats = float;

inline uint32_t countOf(Flags active) {
    return active;
}
inline UInts laneNumbers() {
    return 0;
}
inline Flags firstLanes(uint32_t count) {
    return count > 0;
}

struct Packer {
    explicit Packer(Flags) {}
    void store(UInts values, uint32_t* destination) const { *destination = values; }
};

} // namespace raystage::kernel
