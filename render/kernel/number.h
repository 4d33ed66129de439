#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>
#include <numbers>

#ifdef __CUDACC__
#define KERNEL __device__ inline
#else
#define KERNEL inline
#endif

// Kernels are templates over a number type F: `float`, or a batch of lanes that brings the same operations.
// Conditions are masks, so `select` stands in for a branch, and `any` skips work that no lane needs.
namespace raystage::kernel {

using std::uint32_t;

template <class F>
struct Lanes {
    using Mask = typename F::Mask;
    using UInt = typename F::UInt;
    static constexpr int count = F::count;

    /// The last of `Count` ascending words that is at most `value`, or else the first.
    template <uint32_t Count>
    static uint32_t lastUpTo(const uint32_t* words, uint32_t value) {
        uint32_t below = 0;
        for (uint32_t first = 0; first < Count; first += count)
            below += countOf(!(UInt::load(words + first) > value));
        return below - uint32_t(below > 0);
    }
};

template <>
struct Lanes<float> {
    using Mask = bool;
    using UInt = uint32_t;
    static constexpr int count = 1;

    template <uint32_t Count>
    static KERNEL uint32_t lastUpTo(const uint32_t* words, uint32_t value) {
        uint32_t index = 0;
        for (uint32_t step = Count / 2; step > 0; step /= 2)
            index += words[index + step] <= value ? step : 0;
        return index;
    }
};

template <class F>
using Mask = typename Lanes<F>::Mask;
template <class F>
using UInt = typename Lanes<F>::UInt;

inline constexpr float pi = std::numbers::pi_v<float>, invPi = std::numbers::inv_pi_v<float>;
inline constexpr float infinity = HUGE_VALF;
inline constexpr float almostOne = 0x1.fffffep-1f;
/// Keeps a denominator from being zero.
inline constexpr float tiny = 1e-30f;

// clang-format off
KERNEL bool any(bool mask) { return mask; }
KERNEL int firstLane(bool) { return 0; }
KERNEL float select(bool mask, float a, float b) { return mask ? a : b; }
KERNEL uint32_t select(bool mask, uint32_t a, uint32_t b) { return mask ? a : b; }
/// Both give `b` if `a` is NaN.
KERNEL float min(float a, float b) { return a < b ? a : b; }
KERNEL float max(float a, float b) { return a > b ? a : b; }
KERNEL float abs(float x) { return ::fabsf(x); }
KERNEL float floor(float x) { return ::floorf(x); }
KERNEL float sqrt(float x) { return ::sqrtf(x); }
KERNEL float log(float x) { return ::logf(x); }
KERNEL float exp(float x) { return ::expf(x); }
KERNEL float atan2(float y, float x) { return ::atan2f(y, x); }
KERNEL void sincos(float x, float& sine, float& cosine) { sine = ::sinf(x), cosine = ::cosf(x); }
/// Both are for values from 0 to below 2^31.
KERNEL float toFloat(uint32_t x) { return static_cast<float>(x); }
KERNEL uint32_t toUInt(float x) { return static_cast<uint32_t>(x); }
KERNEL float laneOf(float x, int) { return x; }
KERNEL uint32_t laneOf(uint32_t x, int) { return x; }
// clang-format on

template <class Visit>
KERNEL void forEachLane(bool active, Visit visit) {
    if (active)
        visit(0);
}

/// Reads an object as an array of `Item`.
template <class Item, class Whole>
KERNEL Item itemOf(const Whole& whole, std::size_t index) {
    Item item;
    memcpy(static_cast<void*>(&item), reinterpret_cast<const char*>(&whole) + sizeof item * index, sizeof item);
    return item;
}

/// Builds a record lane by lane, which is how kernels read tables. `fetch(lane)` returns a Record<float>, all of
/// whose fields are 32 bits wide. Inactive lanes are zero.
template <template <class> class Record, class F, class Fetch>
KERNEL Record<F> fetchLanes(Mask<F> active, Fetch fetch) {
    constexpr std::size_t fields = sizeof(Record<float>) / 4;
    static_assert(sizeof(Record<F>) == sizeof(Record<float>) * Lanes<F>::count);
    if constexpr (Lanes<F>::count > 1 && fields >= 10)
        return F::template transposed<Record>(active, fetch);
    Record<F> all{};
    forEachLane(active, [&](int lane) {
        const Record<float> one = fetch(lane);
#ifndef __CUDACC__
#pragma GCC unroll 64
#endif
        for (std::size_t field = 0; field < fields; ++field)
            memcpy(reinterpret_cast<char*>(&all) + 4 * (field * Lanes<F>::count + lane),
                   reinterpret_cast<const char*>(&one) + 4 * field, 4);
    });
    return all;
}

template <class F>
struct OneNumber {
    F value;
};
template <class F>
struct OneWord {
    UInt<F> value;
};

/// `fetchLanes` for a single float, and for a single integer.
template <class F, class Fetch>
KERNEL F fetchNumbers(Mask<F> active, Fetch fetch) {
    return fetchLanes<OneNumber, F>(active, [&](int lane) { return OneNumber<float>{fetch(lane)}; }).value;
}
template <class F, class Fetch>
KERNEL UInt<F> fetchWords(Mask<F> active, Fetch fetch) {
    return fetchLanes<OneWord, F>(active, [&](int lane) { return OneWord<float>{fetch(lane)}; }).value;
}

template <class F>
KERNEL F square(F x) {
    return x * x;
}

/// NaN gives `low`.
template <class F>
KERNEL F clamp(F x, float low, float high) {
    return min(max(x, low), high);
}

template <class F>
KERNEL F safeSqrt(F x) {
    return sqrt(max(x, 0.0f));
}

/// For a base from 0 up. As in OpenGL, anything to the power 0 is 1.
template <class F>
KERNEL F power(F base, F exponent) {
    return exp(exponent * log(max(base, tiny)));
}

template <class F>
KERNEL F smoothstep(F x) {
    const F t = clamp(x, 0, 1);
    return square(t) * (3.0f - 2.0f * t);
}

template <class F>
KERNEL F signOf(F x) {
    return select(x < 0.0f, F(-1.0f), F(1.0f));
}

/// From -1 to 1, with the density 1 - |x|.
template <class F>
KERNEL F sampleTent(F u) {
    return signOf(u - 0.5f) * (1.0f - sqrt(2.0f * min(u, 1.0f - u)));
}

template <class T, class F>
KERNEL T mix(T a, T b, F t) {
    return a + (b - a) * t;
}

} // namespace raystage::kernel
