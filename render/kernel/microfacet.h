#pragma once

#include "render/kernel/vector.h"

// Directions are in a frame whose Z is the surface normal, and point away from the surface.
namespace raystage::kernel {

/// The GGX distribution, in the notation of Heitz, "Understanding the Masking-Shadowing Function".
template <class F>
struct Ggx {
    F alpha;

    /// A polished surface is a very narrow lobe rather than a special case.
    static KERNEL Ggx ofRoughness(F roughness) { return {clamp(square(roughness), 2e-4f, 1)}; }

    KERNEL F d(Vec3<F> h) const {
        return square(alpha) / (pi * square(square(h.x) + square(h.y) + square(alpha * h.z)));
    }

    KERNEL F lambda(Vec3<F> w) const {
        return 0.5f * (sqrt(1.0f + square(alpha) * (square(w.x) + square(w.y)) / max(square(w.z), 1e-14f)) - 1.0f);
    }

    /// Has the density G1(wo) D(h) (wo . h) / wo.z. Dupuy and Benyoub, "Sampling Visible GGX Normals with Spherical
    /// Caps". `onCircle` is a uniform point of the unit circle.
    KERNEL Vec3<F> sampleVisibleNormal(Vec3<F> wo, F u, Vec3<F> onCircle) const {
        const Vec3<F> stretched = normalize(Vec3<F>{wo.x * alpha, wo.y * alpha, wo.z});
        const F z = (1.0f - u) * (1.0f + stretched.z) - stretched.z;
        const F sinTheta = safeSqrt(1.0f - square(z));
        const Vec3<F> h = Vec3<F>{sinTheta * onCircle.x, sinTheta * onCircle.y, z} + stretched;
        return normalize(Vec3<F>{h.x * alpha, h.y * alpha, h.z});
    }
};

/// The cosine of the refracted direction, or 0 past the critical angle. `eta` is the far side's index over ours.
template <class F>
KERNEL F refractedCosine(F cosI, F eta) {
    return safeSqrt(1.0f - (1.0f - square(cosI)) / square(eta));
}

template <class F>
KERNEL F fresnelDielectric(F cosI, F eta) {
    const F cosT = refractedCosine(cosI, eta);
    const F parallel = (eta * cosI - cosT) / max(eta * cosI + cosT, tiny);
    const F perpendicular = (cosI - eta * cosT) / max(cosI + eta * cosT, tiny);
    return 0.5f * (square(parallel) + square(perpendicular));
}

template <class F>
KERNEL Vec3<F> fresnelSchlick(F cosI, Vec3<F> f0) {
    const F m = clamp(1.0f - cosI, 0, 1);
    return mix(f0, Vec3<F>::all(1.0f), square(square(m)) * m);
}

} // namespace raystage::kernel
