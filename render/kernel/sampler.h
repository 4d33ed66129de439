#pragma once

#include "render/kernel/vector.h"

// Pairs of Sobol dimensions, each shuffled and Owen-scrambled by itself: Burley, "Practical Hash-based Owen
// Scrambling". A number depends only on the seed, the pixel, the sample and the dimension.
namespace raystage::kernel {

/// The finaliser of MurmurHash3.
template <class U>
KERNEL U hash(U x) {
    x = (x ^ (x >> 16)) * 0x85ebca6bu;
    x = (x ^ (x >> 13)) * 0xc2b2ae35u;
    return x ^ (x >> 16);
}

template <class U>
KERNEL U reverseBits(U x) {
    const auto swap = [&](uint32_t lower, int shift) { x = ((x & lower) << shift) | ((x >> shift) & lower); };
    swap(0x55555555u, 1), swap(0x33333333u, 2), swap(0x0f0f0f0fu, 4), swap(0x00ff00ffu, 8);
    return (x << 16) | (x >> 16);
}

/// Flips each bit by a hash of the bits below it, which is an Owen scramble of the reversed number. The constants
/// are from Vegdahl, "Building a Better LK Hash".
template <class U>
KERNEL U laineKarras(U x, U seed) {
    x = x ^ (x * 0x3d20adeau);
    x = (x + seed) * ((seed >> 16) | 1u);
    x = x ^ (x * 0x05526c56u);
    return x ^ (x * 0x53a22864u);
}

/// Sobol's second dimension, bit-reversed. Its matrix is Pascal's triangle modulo 2, which factors into five steps.
template <class U>
KERNEL U secondSobolDimension(U i) {
    const auto fold = [&](uint32_t lower, int shift) { i = i ^ ((i >> shift) & lower); };
    fold(0x55555555u, 1), fold(0x33333333u, 2), fold(0x0f0f0f0fu, 4), fold(0x00ff00ffu, 8), fold(0x0000ffffu, 16);
    return i;
}

/// Reads 32 random bits as a number in [0, 1).
template <class U>
KERNEL auto toUnit(U bits) {
    return toFloat(bits >> 8) * 0x1p-24f;
}

template <class F>
struct Sampler {
    UInt<F> seed;
    UInt<F> reversedIndex;

    static KERNEL Sampler of(UInt<F> pixel, UInt<F> sample, uint32_t seed) {
        return {hash(hash(pixel) + hash(seed ^ 0x68bc21ebu)), reverseBits(sample)};
    }

    /// At full precision, for choices among millions.
    KERNEL Vec2<UInt<F>> bits(uint32_t pair) const {
        const UInt<F> shuffle = hash(seed + (pair + 1) * 0x9e3779b9u), first = hash(shuffle), second = hash(first);
        const UInt<F> index = reverseBits(laineKarras(reversedIndex, shuffle));
        return {reverseBits(laineKarras(index, first)), reverseBits(laineKarras(secondSobolDimension(index), second))};
    }

    KERNEL Vec2<F> unit(uint32_t pair) const {
        const Vec2<UInt<F>> u = bits(pair);
        return {toUnit(u.x), toUnit(u.y)};
    }

    /// One odd word, from which `fallsWithin` draws a stratified number for each of any number of surfaces. It keeps
    /// the sample's place in its run of 1,024, and hashes the rest.
    KERNEL UInt<F> noise(uint32_t stream) const {
        return (reversedIndex & placeInRun) | (hash(hash(seed + stream) ^ (reversedIndex << 10)) >> 10) | 1u;
    }

    static constexpr uint32_t placeInRun = 0xffc00000u;
};

/// Whether a sample's random number for one surface is below `share`. Its binary digits are drawn only until that is
/// known. Each is a bit of the sample's place, flipped by a hash of the later bits, which stratifies any run.
KERNEL bool fallsWithin(float share, uint32_t noise, uint32_t surface) {
    uint32_t place = noise & Sampler<float>::placeInRun, seed = (noise - place) + hash(surface);
    for (; share > 0; place <<= 1) {
        seed = hash(seed + 1);
        const bool digit = (place ^ hash(seed ^ (place << 1))) >> 31 != 0, digitOfShare = share >= 0.5f;
        if (digit != digitOfShare)
            return digitOfShare;
        share = 2 * share - float(digitOfShare);
    }
    return false;
}

} // namespace raystage::kernel
