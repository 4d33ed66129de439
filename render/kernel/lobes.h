#pragma once

#include "render/kernel/microfacet.h"

// The BSDF's simpler lobes. Each is sampled from a number `u` and a uniform point of the unit circle.
namespace raystage::kernel {

template <class F>
struct Scattering {
    Vec3<F> value; ///< the BSDF times the cosine
    F pdf;         ///< of sampling, per steradian
};

template <class F>
KERNEL Vec3<F> sampleCosine(F u, Vec3<F> onCircle) {
    const F radius = sqrt(u);
    return {radius * onCircle.x, radius * onCircle.y, sqrt(1.0f - u)};
}

/// Over Lambert's BRDF. Fujii's form, in "A Tiny Improvement of Oren-Nayar Reflectance Model", which unlike the
/// original never reflects more than it gets.
template <class F>
KERNEL F orenNayar(Vec3<F> wo, Vec3<F> wi, F sigma) {
    const F s = wo.x * wi.x + wo.y * wi.y;
    const F t = select(s > 0.0f, max(wo.z, wi.z), F(1.0f));
    return (1.0f + sigma * s / t) / (1.0f + (0.5f - 2 * invPi / 3) * sigma);
}

/// Lafortune and Willems, "Using the Modified Phong Reflectance Model for Physically Based Rendering".
template <class F>
struct PhongLobe {
    Vec3<F> mirror;
    F exponent;

    KERNEL F pdf(Vec3<F> wi) const {
        const F cosine = dot(wi, mirror);
        return select(cosine > 0.0f, (exponent + 1.0f) * (0.5f * invPi) * power(cosine, exponent), F(0.0f));
    }
    KERNEL F valueOverPdf(Vec3<F> wi) const { return (exponent + 2.0f) / (exponent + 1.0f) * wi.z; }

    KERNEL Vec3<F> sample(F u, Vec3<F> onCircle) const {
        const F cosine = power(1.0f - u, 1.0f / (exponent + 1.0f)), sine = safeSqrt(1.0f - square(cosine));
        return basisAround(mirror).toWorld({sine * onCircle.x, sine * onCircle.y, cosine});
    }
};

/// Zeltner, Burley and Chiang, "Practical Multiple-Scattering Sheen Using Linearly Transformed Cosines". The
/// coefficients are those that MaterialX fitted to the paper's table. Its value is its albedo times its density.
template <class F>
struct SheenLobe {
    Basis<F> frame;
    F a, b; ///< of the inverse transform
    F albedo;

    static KERNEL SheenLobe of(Vec3<F> wo, F roughness) {
        const F c = min(wo.z, 1.0f), r = clamp(roughness, 0.01f, 1), r2 = square(r);
        const F width = r * (0.0206607f + 1.58491f * r) / (0.0379424f + 1.32227f * r + r2);
        const F peak = r * (-0.193854f - 1.14885f * r + 1.7932f * r2 - 0.95943f * square(r2)) / (0.046391f + r);
        const F level = r * (0.000654023f - 0.0207818f * r + 0.119681f * r2) / (1.26264f - 1.92021f * r + r2);
        return {basisAround(Vec3<F>{0.0f, 0.0f, 1.0f}, wo),
                r * (2.58126f * c + 0.813703f * r) / (1.0f + 0.310327f * square(c) + 2.60994f * c * r),
                sqrt(1.0f - c) * (r - 1.0f) * r * r2 /
                    (0.0000254053f + 1.71228f * c - 1.71506f * c * r + 1.34174f * r2),
                clamp(exp(-0.5f * square((c - peak) / width)) / (width * sqrt(2 * pi)) + level, 0, 1)};
    }

    KERNEL F pdf(Vec3<F> wi) const {
        const Vec3<F> w = frame.toLocal(wi), original{a * w.x + b * w.z, a * w.y, w.z};
        return invPi * w.z * square(a / dot(original, original));
    }

    KERNEL Vec3<F> sample(F u, Vec3<F> onCircle) const {
        const Vec3<F> w = sampleCosine(u, onCircle);
        return frame.toWorld(normalize(Vec3<F>{w.x - b * w.z, w.y, a * w.z}));
    }
};

/// A clear dielectric with a normal of its own.
template <class F>
struct CoatLobe {
    Basis<F> frame;
    Vec3<F> wo; ///< in that frame
    Ggx<F> ggx;
    F ior;

    KERNEL Scattering<F> evaluate(Vec3<F> direction) const {
        const Vec3<F> wi = frame.toLocal(direction), h = normalize(wo + wi);
        const FacetTerms<F> facets(ggx, wo, ggx.lambda(wo), wi, h);
        return {Vec3<F>::all(select(wi.z > 0.0f, fresnelDielectric(dot(wo, h), ior) * facets.value, F(0.0f))),
                select(h.z > 0.0f, facets.pdf, F(0.0f))};
    }

    KERNEL Vec3<F> sample(F u, Vec3<F> onCircle) const {
        return frame.toWorld(reflect(wo, ggx.sampleVisibleNormal(wo, u, onCircle)));
    }
};

/// Deals one random number out among lobes, and stretches it to be used again, so each lobe stays stratified.
template <class F>
class LobePicker {
public:
    explicit KERNEL LobePicker(F u) : left_(u), stretched_(0.0f) {}

    /// Which lanes fall to a lobe with this probability. The last lobe takes those that no other did.
    KERNEL Mask<F> take(F probability) {
        const Mask<F> isTaken = left_ >= 0.0f && left_ < probability;
        stretched_ = select(isTaken, left_ / probability, stretched_);
        left_ = left_ - probability;
        return isTaken;
    }
    KERNEL Mask<F> takeRest(F probability) {
        stretched_ = select(left_ >= 0.0f, left_ / max(probability, tiny), stretched_);
        return left_ >= 0.0f;
    }
    KERNEL F stretched() const { return min(stretched_, almostOne); }

private:
    F left_, stretched_;
};

} // namespace raystage::kernel
