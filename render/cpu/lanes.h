#pragma once

#include "render/kernel/number.h"

#include <xsimd/xsimd.hpp>

// The kernels' number type on the CPU: as many lanes as this module's instruction set has. The wrappers let plain
// numbers mix with batches, and give floats and integers one type of mask.
namespace raystage::kernel {

using FloatBatch = xsimd::batch<float>;
using UIntBatch = xsimd::batch<uint32_t>;
using IntBatch = xsimd::batch<std::int32_t>;

// clang-format off
struct Flags {
    FloatBatch::batch_bool_type lanes;

    friend Flags operator&&(Flags a, Flags b) { return {a.lanes & b.lanes}; }
    friend Flags operator||(Flags a, Flags b) { return {a.lanes | b.lanes}; }
    friend Flags operator!(Flags a) { return {~a.lanes}; }
    friend bool any(Flags a) { return xsimd::any(a.lanes); }

    static Flags of(UIntBatch::batch_bool_type flags) { return {xsimd::batch_bool_cast<float>(flags)}; }
    UIntBatch::batch_bool_type forUInts() const { return xsimd::batch_bool_cast<uint32_t>(lanes); }
    unsigned bits() const { return lanes.mask(); }
};

struct UInts {
    UIntBatch lanes;

    UInts() = default;
    UInts(uint32_t value) : lanes(value) {}
    UInts(UIntBatch batch) : lanes(batch) {}

    friend UInts operator+(UInts a, UInts b) { return a.lanes + b.lanes; }
    friend UInts operator-(UInts a, UInts b) { return a.lanes - b.lanes; }
    friend UInts operator*(UInts a, UInts b) { return a.lanes * b.lanes; }
    friend UInts operator&(UInts a, UInts b) { return a.lanes & b.lanes; }
    friend UInts operator|(UInts a, UInts b) { return a.lanes | b.lanes; }
    friend UInts operator^(UInts a, UInts b) { return a.lanes ^ b.lanes; }
    friend UInts operator<<(UInts a, int shift) { return a.lanes << shift; }
    friend UInts operator>>(UInts a, int shift) { return a.lanes >> shift; }
    friend Flags operator==(UInts a, UInts b) { return Flags::of(a.lanes == b.lanes); }
    friend Flags operator!=(UInts a, UInts b) { return Flags::of(a.lanes != b.lanes); }
    friend Flags operator>(UInts a, UInts b) { return Flags::of(a.lanes > b.lanes); }
    friend UInts select(Flags mask, UInts a, UInts b) { return xsimd::select(mask.forUInts(), a.lanes, b.lanes); }
};

struct Floats {
    using Mask = Flags;
    using UInt = UInts;
    static constexpr int count = FloatBatch::size;

    FloatBatch lanes;

    Floats() = default;
    Floats(float value) : lanes(value) {}
    Floats(FloatBatch batch) : lanes(batch) {}

    friend Floats operator+(Floats a, Floats b) { return a.lanes + b.lanes; }
    friend Floats operator-(Floats a, Floats b) { return a.lanes - b.lanes; }
    friend Floats operator*(Floats a, Floats b) { return a.lanes * b.lanes; }
    friend Floats operator/(Floats a, Floats b) { return a.lanes / b.lanes; }
    friend Floats operator-(Floats a) { return -a.lanes; }
    friend Flags operator==(Floats a, Floats b) { return {a.lanes == b.lanes}; }
    friend Flags operator<(Floats a, Floats b) { return {a.lanes < b.lanes}; }
    friend Flags operator<=(Floats a, Floats b) { return {a.lanes <= b.lanes}; }
    friend Flags operator>(Floats a, Floats b) { return b < a; }
    friend Flags operator>=(Floats a, Floats b) { return b <= a; }
    friend Floats select(Flags mask, Floats a, Floats b) { return xsimd::select(mask.lanes, a.lanes, b.lanes); }
    friend Floats min(Floats a, Floats b) { return select(a < b, a, b); }
    friend Floats max(Floats a, Floats b) { return select(a > b, a, b); }
    friend Floats abs(Floats x) { return xsimd::abs(x.lanes); }
    friend Floats floor(Floats x) { return xsimd::floor(x.lanes); }
    friend Floats sqrt(Floats x) { return xsimd::sqrt(x.lanes); }
    friend Floats log(Floats x) { return xsimd::log(x.lanes); }
    friend Floats exp(Floats x) { return xsimd::exp(x.lanes); }
    friend Floats atan2(Floats y, Floats x) { return xsimd::atan2(y.lanes, x.lanes); }
    friend void sincos(Floats x, Floats& sine, Floats& cosine) { std::tie(sine, cosine) = xsimd::sincos(x.lanes); }
};

inline Floats toFloat(UInts x) { return xsimd::to_float(xsimd::bitwise_cast<std::int32_t>(x.lanes)); }
inline UInts toUInt(Floats x) { return xsimd::bitwise_cast<uint32_t>(xsimd::to_int(x.lanes)); }
// clang-format on

inline float laneOf(const Floats& x, int lane) {
    return itemOf<float>(x, lane);
}

inline uint32_t laneOf(const UInts& x, int lane) {
    return itemOf<uint32_t>(x, lane);
}

template <class Visit>
void forEachLane(Flags active, Visit visit) {
    for (unsigned bits = active.bits(); bits != 0; bits &= bits - 1)
        visit(__builtin_ctz(bits));
}

inline int firstLane(Flags active) {
    return __builtin_ctz(active.bits());
}

inline UInts laneNumbers() {
    alignas(64) static constexpr uint32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return UIntBatch::load_aligned(numbers);
}

inline Flags firstLanes(uint32_t count) {
    return UInts(count) > laneNumbers();
}

inline uint32_t countOf(Flags active) {
    return __builtin_popcount(active.bits());
}

/// Stores the active lanes with no gaps between them. It writes a whole batch.
class Packer {
public:
    explicit Packer(Flags active) : order_(xsimd::compress(laneNumbers().lanes, active.forUInts())) {}
    void store(UInts values, uint32_t* destination) const {
        xsimd::swizzle(values.lanes, order_).store_unaligned(destination);
    }

private:
    UIntBatch order_;
};

} // namespace raystage::kernel
