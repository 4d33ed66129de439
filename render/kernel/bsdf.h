#pragma once

#include "render/kernel/albedo_table.h"
#include "render/kernel/material.h"
#include "render/kernel/microfacet.h"

namespace raystage::kernel {

template <class F>
struct Scattering {
    Vec3<F> value; ///< the BSDF times the cosine
    F pdf;         ///< of `Bsdf::sample`, per steradian
};

/// A mix of metal, glass, and a diffuse base under a dielectric surface, all with one GGX roughness.
/// Directions are in the shading frame, with `wo` above the surface. Without `MayTransmit`, the glass is left out.
template <class F, bool MayTransmit>
class Bsdf {
public:
    KERNEL Bsdf(const MaterialInputs<F>& inputs, Vec3<F> wo, Mask<F> isFront, const AlbedoTable& table, Mask<F> active)
        : wo_{wo.x, wo.y, max(wo.z, 1e-6f)}, ggx_(Ggx<F>::ofRoughness(inputs.roughness)), lambdaO_(ggx_.lambda(wo_)),
          color_{min(inputs.baseColor.x, 1.0f), min(inputs.baseColor.y, 1.0f), min(inputs.baseColor.z, 1.0f)},
          ior_(max(inputs.ior, 1.0f)) {
        const F metallic = min(inputs.metallic, 1.0f);
        glass_ = MayTransmit ? (1.0f - metallic) * min(inputs.transmission, 1.0f) : F(0.0f);
        coated_ = 1.0f - metallic - glass_;
        // At an index of exactly 1, the two directions of a refraction would not determine its half vector.
        const F glassIor = max(ior_, 1.001f);
        eta_ = select(isFront, glassIor, 1.0f / glassIor);

        // The base gets what the surface does not reflect. Metal gets back what it would lose between the facets:
        // Turquin, "Practical Multiple Scattering Compensation for Microfacet Models".
        const Albedo<F> albedo = table.at(wo_.z, inputs.roughness, ior_, active);
        diffuse_ = color_ * (coated_ * (1.0f - albedo.dielectric));
        metal_ = (Vec3<F>::all(1.0f) + color_ * (1.0f / max(albedo.white, 0.01f) - 1.0f)) * metallic;

        const F diffuse = average(diffuse_);
        const F specular = metallic * average(fresnelSchlick(wo_.z, color_)) + coated_ * albedo.dielectric;
        const F total = max(diffuse + specular + glass_, tiny);
        pDiffuse_ = diffuse / total;
        pGlass_ = glass_ / total;
    }

    /// Whether it is so like a mirror or a window that aiming at lights is no use.
    KERNEL Mask<F> isSharp() const { return ggx_.alpha < 1.5e-3f && pDiffuse_ <= 0.0f; }

    KERNEL Scattering<F> evaluate(Vec3<F> wi) const {
        const Mask<F> reflects = wi.z > 0.0f;
        Vec3<F> h = normalize(wo_ + wi * (MayTransmit ? select(reflects, F(1.0f), eta_) : F(1.0f)));
        h = h * signOf(h.z);
        const F cosO = dot(wo_, h);
        const F d = ggx_.d(h) / wo_.z;
        const F g1 = 1.0f / (1.0f + lambdaO_), g2 = 1.0f / (1.0f + lambdaO_ + ggx_.lambda(wi));

        const F fGlass = MayTransmit ? fresnelDielectric(cosO, eta_) : F(0.0f);
        const Vec3<F> fresnel = metal_ * fresnelSchlick(cosO, color_) +
                                Vec3<F>::all(coated_ * fresnelDielectric(cosO, ior_) + glass_ * fGlass);
        const F lambert = wi.z * invPi;
        const F pMirror = max(1.0f - pDiffuse_ - pGlass_ * (1.0f - fGlass), 0.0f);
        Scattering<F> result{select(reflects, diffuse_ * lambert + fresnel * (0.25f * d * g2), Vec3<F>::all(0.0f)),
                             select(reflects, pDiffuse_ * lambert + pMirror * 0.25f * d * g1, F(0.0f))};

        if constexpr (MayTransmit) {
            // Walter et al., "Microfacet Models for Refraction through Rough Surfaces", equations 17 and 21. As in
            // Blender, radiance is not scaled by eta squared, and each of a solid's two faces gives half the tint.
            const F cosI = dot(wi, h);
            const Mask<F> refracts = !reflects && cosO > 0.0f && cosI < 0.0f;
            const F dhdwi = -cosI * square(eta_) / max(square(cosO + eta_ * cosI), tiny);
            const F through = (1.0f - fGlass) * d * cosO * dhdwi;
            const Vec3<F> tint{sqrt(color_.x), sqrt(color_.y), sqrt(color_.z)};
            result.value = select(refracts, tint * (glass_ * through * g2), result.value);
            result.pdf = select(refracts, pGlass_ * through * g1, result.pdf);
        }
        return result;
    }

    /// A direction with the density that `evaluate` gives. `isValid` is false where a facet sent it to the wrong side.
    KERNEL Vec3<F> sample(Vec2<F> u, F uRefract, Mask<F>& isValid) const {
        // u.x picks the lobe and is then stretched to be used again, so each lobe's samples stay stratified.
        const Mask<F> isDiffuse = u.x < pDiffuse_;
        const F inLobe = min(select(isDiffuse, u.x / pDiffuse_, (u.x - pDiffuse_) / (1.0f - pDiffuse_)), almostOne);
        const Vec3<F> onCircle = sphericalDirection(F(1.0f), F(0.0f), u.y);
        const F radius = sqrt(inLobe);
        const Vec3<F> cosineWeighted{radius * onCircle.x, radius * onCircle.y, sqrt(1.0f - inLobe)};

        const Vec3<F> h = ggx_.sampleVisibleNormal(wo_, inLobe, onCircle);
        const Vec3<F> wi = select(isDiffuse, cosineWeighted, reflect(wo_, h));
        isValid = wi.z > 0.0f;
        if constexpr (MayTransmit) {
            const F cosO = dot(wo_, h);
            const F pRefract = pGlass_ * (1.0f - fresnelDielectric(cosO, eta_));
            const Mask<F> refracts = !isDiffuse && uRefract * (1.0f - pDiffuse_) < pRefract;
            const Vec3<F> wt = h * (cosO / eta_ - refractedCosine(cosO, eta_)) - wo_ / eta_;
            isValid = (refracts && wt.z < 0.0f) || (!refracts && isValid);
            return select(refracts, wt, wi);
        }
        return wi;
    }

private:
    Vec3<F> wo_;
    Ggx<F> ggx_;
    F lambdaO_;
    Vec3<F> color_;
    F ior_, eta_;
    Vec3<F> diffuse_, metal_; ///< the weights of the lobes
    F coated_, glass_;
    F pDiffuse_, pGlass_; ///< the chances of sampling them
};

} // namespace raystage::kernel
