#pragma once

#include "render/kernel/number.h"

#include <bit>

// What is one instruction on a GPU, and the same for the host.
namespace raystage::kernel {

// clang-format off
#ifdef __CUDACC__
KERNEL uint32_t highestBit(uint32_t bits) { return 31 - __clz(bits); }
KERNEL uint32_t countBits(uint32_t bits) { return __popc(bits); }
KERNEL float floatWithBits(uint32_t bits) { return __uint_as_float(bits); }
KERNEL uint32_t byteOf(uint32_t word, uint32_t index) { return __byte_perm(word, 0, 0x4440 + index); }
KERNEL uint32_t withSecondByte(uint32_t into, uint32_t word, uint32_t index) { return __byte_perm(word, into, 0x7604 + 16 * index); }
KERNEL float lesser(float a, float b) { return ::fminf(a, b); }
KERNEL float greater(float a, float b) { return ::fmaxf(a, b); }
#else
KERNEL uint32_t highestBit(uint32_t bits) { return 31 - std::countl_zero(bits); }
KERNEL uint32_t countBits(uint32_t bits) { return std::popcount(bits); }
KERNEL float floatWithBits(uint32_t bits) { return std::bit_cast<float>(bits); }
KERNEL uint32_t byteOf(uint32_t word, uint32_t index) { return word >> 8 * index & 0xff; }
KERNEL uint32_t withSecondByte(uint32_t into, uint32_t word, uint32_t index) { return (into & ~0xff00u) | byteOf(word, index) << 8; }
KERNEL float lesser(float a, float b) { return min(a, b); }
KERNEL float greater(float a, float b) { return max(a, b); }
#endif
// clang-format on

} // namespace raystage::kernel
