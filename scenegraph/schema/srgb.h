#pragma once

#include <cmath>

namespace raystage {

// The sRGB transfer function of IEC 61966-2-1.

/// `T` may be a batch of lanes, which brings its own `pow`; `choose` is the matching conditional.
template <class T, class Choose>
constexpr T decodeSrgb(T encoded, Choose choose) {
    using std::pow;
    return choose(encoded <= T(0.04045), encoded * T(1 / 12.92), pow((encoded + T(0.055)) * T(1 / 1.055), T(2.4)));
}

inline double decodeSrgb(double encoded) {
    return decodeSrgb(encoded, [](bool dark, double a, double b) { return dark ? a : b; });
}

inline float encodeSrgb(float linear) {
    return linear <= 0.0031308f ? 12.92f * linear : 1.055f * std::pow(linear, 1 / 2.4f) - 0.055f;
}

} // namespace raystage
