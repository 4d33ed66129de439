#pragma once

#include "render/kernel/number.h"

namespace raystage::kernel {

template <class F>
struct Vec2 {
    F x, y;

    friend KERNEL Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend KERNEL Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend KERNEL Vec2 operator*(Vec2 a, F s) { return {a.x * s, a.y * s}; }
};

/// A point, a direction, or a colour in scene-linear Rec.709.
template <class F>
struct Vec3 {
    F x, y, z;

    static KERNEL Vec3 all(F value) { return {value, value, value}; }

    friend KERNEL Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend KERNEL Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend KERNEL Vec3 operator*(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
    friend KERNEL Vec3 operator*(Vec3 a, F s) { return {a.x * s, a.y * s, a.z * s}; }
    friend KERNEL Vec3 operator/(Vec3 a, F s) { return a * (1.0f / s); }
    friend KERNEL Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }

    friend KERNEL Vec3 select(Mask<F> mask, Vec3 a, Vec3 b) {
        return {select(mask, a.x, b.x), select(mask, a.y, b.y), select(mask, a.z, b.z)};
    }
};

using Float2 = Vec2<float>;
using Float3 = Vec3<float>;

/// The same vector in every lane.
template <class F>
KERNEL Vec3<F> spread(Float3 v) {
    return {v.x, v.y, v.z};
}

template <class F>
KERNEL Float2 laneOf(const Vec2<F>& v, int lane) {
    return {laneOf(v.x, lane), laneOf(v.y, lane)};
}

template <class F>
KERNEL F dot(Vec3<F> a, Vec3<F> b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class F>
KERNEL Vec3<F> cross(Vec3<F> a, Vec3<F> b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

template <class F>
KERNEL Vec3<F> abs(Vec3<F> v) {
    return {abs(v.x), abs(v.y), abs(v.z)};
}

/// Applies a function to each component.
template <class F, class Function>
KERNEL Vec3<F> each(Vec3<F> v, Function function) {
    return {function(v.x), function(v.y), function(v.z)};
}

template <class F>
KERNEL Vec3<F> saturate(Vec3<F> v) {
    return each(v, [](F x) { return clamp(x, 0, 1); });
}

template <class F>
KERNEL F largest(Vec3<F> v) {
    return max(max(v.x, v.y), v.z);
}

template <class F>
KERNEL F average(Vec3<F> v) {
    return (v.x + v.y + v.z) * (1.0f / 3);
}

template <class F>
KERNEL F length(Vec3<F> v) {
    return sqrt(dot(v, v));
}

/// The zero vector stays zero.
template <class F>
KERNEL Vec3<F> normalize(Vec3<F> v) {
    return v / max(length(v), tiny);
}

/// For products of lengths, whose squares may not fit a float.
template <class F>
KERNEL Vec3<F> normalizeAnyLength(Vec3<F> v) {
    return normalize(v / max(largest(abs(v)), tiny));
}

/// The mirror image of a direction that points away from the surface.
template <class F>
KERNEL Vec3<F> reflect(Vec3<F> w, Vec3<F> n) {
    return n * (2.0f * dot(w, n)) - w;
}

/// For a cone that masks nothing: no direction has a cosine this low.
inline constexpr float noCutoff = -2;

template <class F>
struct Ray {
    Vec3<F> origin, direction;
};

/// Three axes: the columns of a matrix.
template <class F>
struct Basis {
    Vec3<F> x, y, z;

    KERNEL Vec3<F> toWorld(Vec3<F> v) const { return x * v.x + y * v.y + z * v.z; }
    /// The inverse of `toWorld`, if the axes are orthonormal.
    KERNEL Vec3<F> toLocal(Vec3<F> v) const { return {dot(x, v), dot(y, v), dot(z, v)}; }
};

template <class F>
KERNEL Basis<F> spreadAxes(const Basis<float>& axes) {
    return {spread<F>(axes.x), spread<F>(axes.y), spread<F>(axes.z)};
}

/// Duff et al., "Building an Orthonormal Basis, Revisited".
template <class F>
KERNEL Basis<F> basisAround(Vec3<F> n) {
    const F sign = signOf(n.z);
    const F a = -1.0f / (sign + n.z);
    const F b = n.x * n.y * a;
    return {{1.0f + sign * n.x * n.x * a, sign * b, -sign * n.x}, {b, sign + n.y * n.y * a, -n.y}, n};
}

/// Only the part of `tangent` that lies across `n` counts. If there is none, any basis around `n`.
template <class F>
KERNEL Basis<F> basisAround(Vec3<F> n, Vec3<F> tangent) {
    Vec3<F> x = normalizeAnyLength(tangent - n * dot(n, tangent));
    x = select(dot(x, x) > 0.5f, x, basisAround(n).x);
    return {x, cross(n, x), n};
}

template <class T, class F>
KERNEL T interpolate(const T& a, const T& b, const T& c, Vec2<F> barycentric) {
    return a + (b - a) * barycentric.x + (c - a) * barycentric.y;
}

/// The direction at this angle from +Z, and this fraction of a turn about it.
template <class F>
KERNEL Vec3<F> sphericalDirection(F sinTheta, F cosTheta, F turn) {
    F sinPhi, cosPhi;
    sincos(2 * pi * turn, sinPhi, cosPhi);
    return {sinTheta * cosPhi, sinTheta * sinPhi, cosTheta};
}

} // namespace raystage::kernel
