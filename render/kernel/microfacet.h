#pragma once

#include "render/kernel/vector.h"

// Directions are in a frame whose Z is the surface normal, and point away from the surface.
namespace raystage::kernel {

/// The GGX distribution, in the notation of Heitz, "Understanding the Masking-Shadowing Function".
template <class F>
struct Ggx {
    F alphaX, alphaY;

    /// A polished surface is a very narrow lobe rather than a special case. Anisotropy is Burley's, as in Blender.
    static KERNEL Ggx of(F roughness, F anisotropy = 0.0f) {
        const F aspect = sqrt(1.0f - 0.9f * anisotropy);
        return {clamp(square(roughness) / aspect, 2e-4f, 1), clamp(square(roughness) * aspect, 2e-4f, 1)};
    }

    /// Whether it is so like a mirror that aiming at lights is no use.
    KERNEL Mask<F> isSharp() const { return alphaX < 1.5e-3f; }

    KERNEL F d(Vec3<F> h) const {
        return invPi / (alphaX * alphaY * square(square(h.x / alphaX) + square(h.y / alphaY) + square(h.z)));
    }

    KERNEL F lambda(Vec3<F> w) const {
        return 0.5f * (sqrt(1.0f + (square(alphaX * w.x) + square(alphaY * w.y)) / max(square(w.z), 1e-14f)) - 1.0f);
    }

    /// Has the density G1(wo) D(h) (wo . h) / wo.z. Dupuy and Benyoub, "Sampling Visible GGX Normals with Spherical
    /// Caps". `onCircle` is a uniform point of the unit circle.
    KERNEL Vec3<F> sampleVisibleNormal(Vec3<F> wo, F u, Vec3<F> onCircle) const {
        const Vec3<F> stretched = normalize(Vec3<F>{wo.x * alphaX, wo.y * alphaY, wo.z});
        const F z = (1.0f - u) * (1.0f + stretched.z) - stretched.z;
        const F sinTheta = safeSqrt(1.0f - square(z));
        const Vec3<F> h = Vec3<F>{sinTheta * onCircle.x, sinTheta * onCircle.y, z} + stretched;
        return normalize(Vec3<F>{h.x * alphaX, h.y * alphaY, h.z});
    }
};

/// What a pair of directions has in common for every lobe of one GGX surface: D G / (4 wo.z), with the masking of
/// both directions for the value, and of `wo` alone for the density of visible normals.
template <class F>
struct FacetTerms {
    F value, pdf;

    KERNEL FacetTerms(const Ggx<F>& ggx, Vec3<F> wo, F lambdaO, Vec3<F> wi, Vec3<F> h) {
        const F d = 0.25f * ggx.d(h) / wo.z;
        value = d / (1.0f + lambdaO + ggx.lambda(wi));
        pdf = d / (1.0f + lambdaO);
    }
};

/// The cosine of the refracted direction, or 0 past the critical angle. `eta` is the far side's index over ours.
template <class F>
KERNEL F refractedCosine(F cosI, F eta) {
    return safeSqrt(1.0f - (1.0f - square(cosI)) / square(eta));
}

/// Snell's law, for a direction that points away from the surface on the side of `n`.
template <class F>
KERNEL Vec3<F> refract(Vec3<F> w, Vec3<F> n, F eta) {
    const F cosI = dot(w, n);
    return n * (cosI / eta - refractedCosine(cosI, eta)) - w / eta;
}

template <class F>
KERNEL F fresnelDielectric(F cosI, F eta) {
    const F cosT = refractedCosine(cosI, eta);
    const F parallel = (eta * cosI - cosT) / max(eta * cosI + cosT, tiny);
    const F perpendicular = (cosI - eta * cosT) / max(cosI + eta * cosT, tiny);
    return 0.5f * (square(parallel) + square(perpendicular));
}

/// A thin wall reflects at both of its faces, over and over.
template <class F>
KERNEL F fresnelOfGlass(F cosI, F eta, Mask<F> isThin) {
    const F once = fresnelDielectric(cosI, eta);
    return select(isThin, 2.0f * once / (1.0f + once), once);
}

template <class F>
KERNEL Vec3<F> fresnelSchlick(F cosI, Vec3<F> f0) {
    const F m = clamp(1.0f - cosI, 0, 1);
    return mix(f0, Vec3<F>::all(1.0f), square(square(m)) * m);
}

} // namespace raystage::kernel
