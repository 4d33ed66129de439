#pragma once

#include "render/kernel/number.h"

#include <xsimd/xsimd.hpp>

#include <array>
#include <bit>

// The kernels' number type on the CPU: as many lanes as this module's instruction set has. The wrappers let plain
// numbers mix with batches, and give floats and integers one type of mask.
namespace raystage::kernel {

using FloatBatch = xsimd::batch<float>;
using UIntBatch = xsimd::batch<uint32_t>;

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
    static UInts load(const uint32_t* words) { return UIntBatch::load_unaligned(words); }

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

    /// `fetchLanes` for long records, which are cheaper to copy whole and then turn in registers.
    template <template <class> class Record, class Fetch>
    static Record<Floats> transposed(Flags active, Fetch fetch);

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
    friend Floats min(Floats a, Floats b) { return FloatBatch(a.lanes.data < b.lanes.data ? a.lanes.data : b.lanes.data); }
    friend Floats max(Floats a, Floats b) { return FloatBatch(a.lanes.data > b.lanes.data ? a.lanes.data : b.lanes.data); }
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

/// Interleaves the halves of two rows that begin at lane `From`.
template <int From, std::size_t... Lane>
FloatBatch zipped(FloatBatch a, FloatBatch b, std::index_sequence<Lane...>) {
    return __builtin_shufflevector(a.data, b.data, (From + Lane / 2 + Lane % 2 * sizeof...(Lane))...);
}

template <template <class> class Record, class Fetch>
Record<Floats> Floats::transposed(Flags active, Fetch fetch) {
    constexpr int fields = sizeof(Record<float>) / 4, blocks = (fields + count - 1) / count;
    constexpr int rounds = std::countr_zero(unsigned(count));
    FloatBatch rows[count][blocks] = {};
    forEachLane(active, [&](int lane) {
        const Record<float>& one = fetch(lane);
        std::memcpy(static_cast<void*>(rows[lane]), &one, sizeof one);
    });
    Record<Floats> all;
#pragma GCC unroll 16
    for (int block = 0; block < blocks; ++block) {
        std::array<FloatBatch, count> square;
#pragma GCC unroll 16
        for (int row = 0; row < count; ++row)
            square[row] = rows[row][block];
        // Each round of perfect shuffles moves one bit of the row's number into the lane's.
#pragma GCC unroll 4
        for (int round = 0; round < rounds; ++round) {
            const std::array<FloatBatch, count> before = square;
#pragma GCC unroll 16
            for (int row = 0; row < count; ++row) {
                const FloatBatch a = before[row / 2], b = before[row / 2 + count / 2];
                constexpr auto lanes = std::make_index_sequence<count>();
                square[row] = row % 2 == 0 ? zipped<0>(a, b, lanes) : zipped<count / 2>(a, b, lanes);
            }
        }
#pragma GCC unroll 16
        for (int row = 0; row < count; ++row)
            if (const int field = block * count + row; field < fields)
                std::memcpy(reinterpret_cast<char*>(&all) + field * sizeof(Floats), &square[row], sizeof(Floats));
    }
    return all;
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
