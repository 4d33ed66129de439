#pragma once

#include "render/kernel/albedo_integral.h"
#include "render/kernel/albedo_table.h"
#include "render/kernel/dielectric.h"
#include "render/kernel/lobes.h"

namespace raystage::kernel {

/// What to multiply single scattering by, so that light which meets several facets is not lost. Turquin, "Practical
/// Multiple Scattering Compensation for Microfacet Models", with Kulla and Conty's darkening at each further facet.
template <class F>
KERNEL Vec3<F> multipleScattering(Vec3<F> color, F albedo) {
    const F kept = max(albedo, 0.01f);
    return each(color, [&](F c) { return 1.0f + c * (1.0f - kept) / (1.0f - c * (1.0f - kept)); });
}

/// Sheen over a coat over a mix of metal, glass, and a diffuse base under a dielectric surface, layered as in Blender:
/// each layer gets the light that those above it do not reflect. `Kind` says which of them can be there.
/// Directions are in the shading frame, with `wo` above the surface.
template <class F, ShadingKind Kind>
class Bsdf {
    static constexpr bool isLayered = Kind == ShadingKind::Layered;
    static constexpr bool hasGlass = isLayered || Kind == ShadingKind::Glass;

public:
    using Inputs = std::conditional_t<isLayered, FullInputs<F>, BaseInputs<F>>;

    KERNEL Bsdf(const Inputs& inputs, Vec3<F> wo, Vec3<F> coatNormal, Mask<F> isFront, const AlbedoTable& table,
                Mask<F> active)
        : wo_{wo.x, wo.y, max(wo.z, 1e-6f)}, ggx_(Ggx<F>::of(inputs.roughness)),
          metalColor_(saturate(inputs.baseColor)), f0_(dielectricF0(inputs)), surfaceIor_(iorOfF0(f0_)) {
        const Vec3<F> color = metalColor_;
        Vec3<F> reaching = Vec3<F>::all(1.0f);
        if constexpr (isLayered) {
            ggx_ = Ggx<F>::of(inputs.roughness, min(inputs.anisotropy, 1.0f));
            isThin_ = inputs.isThin != 0u;
            metalColor_ = select(inputs.isPhong != 0u, Vec3<F>::all(1.0f), color);
            reaching = addTopLayers(inputs, coatNormal, table, active);
        }
        lambdaO_ = ggx_.lambda(wo_);

        if constexpr (hasGlass)
            eta_ = relativeIor(inputs.ior, isFront || isThin_);
        const Albedos<F> albedos = findAlbedos(inputs, isFront, table, active);
        const F metallic = min(inputs.metallic, 1.0f),
                transmission = hasGlass ? min(inputs.transmission, 1.0f) : F(0.0f);
        const F white = albedos.white;
        metal_ = reaching * multipleScattering(mix(metalColor_, Vec3<F>::all(1.0f), F(1.0f / 21)), white) * metallic;
        dielectric_ = reaching * ((1.0f - metallic) * (1.0f - transmission));
        F reflected = albedos.dielectric;
        if constexpr (isLayered)
            reflected = largest(tinted(reflected, white));
        diffuse_ = dielectric_ * color * (1.0f - reflected);

        chance_.specular =
            average(reaching * fresnelSchlick(wo_.z, metalColor_)) * metallic + average(dielectric_) * reflected;
        if constexpr (hasGlass) {
            const Vec3<F> tint = glassTint(color, isThin_, wo_.z, eta_),
                          share = reaching * ((1.0f - metallic) * transmission);
            glass_ = share * multipleScattering(tint, albedos.glass);
            through_ = glass_ * tint;
            if constexpr (isLayered)
                makeThin(inputs, share, tint, white, table, active && isThin_);
            chance_.glass = average(share);
        }
        if constexpr (isLayered)
            addTextbookLobes(inputs, color);
        chance_.diffuse = average(diffuse_);
        chance_.normalize();
    }

    /// Whether it is so like a mirror or a window that aiming at lights is no use.
    KERNEL Mask<F> isSharp() const {
        const Mask<F> below = ggx_.isSharp() && chance_.diffuse + chance_.sheen + chance_.phong <= 0.0f;
        return isLayered ? below && (chance_.coat <= 0.0f || coat_.ggx.isSharp()) : below;
    }

    /// How much of it scatters widely.
    KERNEL F matteShare() const { return chance_.diffuse + chance_.sheen; }

    /// Makes glass reflect more of its samples. What it mirrors is faint, unless that is a light.
    KERNEL void favourReflection(Mask<F> lanes) { favoursReflection_ = lanes; }

    KERNEL Scattering<F> evaluate(Vec3<F> wi) const {
        const Mask<F> reflects = wi.z > 0.0f;
        Vec3<F> h = wo_ + wi;
        if constexpr (hasGlass) // a thin wall's transmission is its reflection, seen from behind
            h = wo_ + select(reflects || isThin_, Vec3<F>{wi.x, wi.y, abs(wi.z)}, wi * eta_);
        h = normalize(h) * signOf(h.z);
        const F cosO = max(dot(wo_, h), 0.0f);
        const Ggx<F> ggx = ggxFor(!reflects);
        const FacetTerms<F> facets(ggx, wo_, isLayered ? ggx.lambda(wo_) : lambdaO_, wi, h);
        const F fGlass = hasGlass ? glassReflectance(cosO) : F(0.0f);

        const Scattering<F> above = reflection(wi, cosO, fGlass, facets);
        Scattering<F> below{};
        if constexpr (hasGlass)
            below = refraction(wi, h, fGlass, facets);
        return {select(reflects, above.value, below.value), select(reflects, above.pdf, below.pdf)};
    }

    /// A direction with the density that `evaluate` gives. `isValid` is false where a facet sent it to the wrong side.
    KERNEL Vec3<F> sample(Vec2<F> u, F uRefract, Mask<F>& isValid) const {
        LobePicker<F> picker(u.x);
        picker.take(chance_.diffuse);
        Mask<F> isSheen{}, isPhong{}, isCoat{};
        if constexpr (isLayered)
            isSheen = picker.take(chance_.sheen), isPhong = picker.take(chance_.phong),
            isCoat = picker.take(chance_.coat);
        const Mask<F> isFacet = picker.takeRest(chance_.specular + chance_.glass);
        const F within = picker.stretched();
        const Vec3<F> onCircle = sphericalDirection(F(1.0f), F(0.0f), u.y);

        const auto refractsAt = [&](F cosO) {
            return isFacet && uRefract * (chance_.specular + chance_.glass) <
                                  chance_.glass * (1.0f - chanceOfReflecting(glassReflectance(cosO)));
        };
        const Vec3<F> h = (isLayered ? ggxFor(refractsAt(wo_.z)) : ggx_).sampleVisibleNormal(wo_, within, onCircle);
        Vec3<F> wi = select(isFacet, reflect(wo_, h), sampleCosine(within, onCircle));
        if constexpr (isLayered) {
            wi = select(isSheen, sheen_.sample(within, onCircle), wi);
            wi = select(isPhong, phong_.sample(within, onCircle), wi);
            wi = select(isCoat, coat_.sample(within, onCircle), wi);
        }
        isValid = wi.z > 0.0f;
        if constexpr (hasGlass) {
            const Mask<F> refracts = refractsAt(dot(wo_, h));
            wi = select(refracts, select(isThin_, Vec3<F>{wi.x, wi.y, -wi.z}, refract(wo_, h, eta_)), wi);
            isValid = (refracts && wi.z < 0.0f) || (!refracts && isValid);
        }
        return wi;
    }

private:
    /// Of sampling each lobe.
    struct Chances {
        F diffuse, specular, glass, sheen, coat, phong;

        KERNEL void normalize() {
            const F scale = 1.0f / max(diffuse + specular + glass + sheen + coat + phong, tiny);
            *this = {diffuse * scale, specular * scale, glass * scale, sheen * scale, coat * scale, phong * scale};
        }
    };

    KERNEL Albedos<F> findAlbedos(const Inputs& inputs, Mask<F> isFront, const AlbedoTable& table,
                                  Mask<F> active) const {
        const AlbedoLookup<F> lookUp(table, wo_.z, inputs.roughness, active);
        const Albedos<F> found{hasGlass || any(inputs.metallic > 0.0f) ? lookUp.white() : F(1.0f),
                               lookUp.dielectric(surfaceIor_),
                               hasGlass ? lookUp.glass(max(inputs.ior, 1.0f), isFront) : F(1.0f)};
        // Anisotropy would give the table two more axes, and a short sum costs less than a ray.
        const Mask<F> isStretched = active && ggx_.alphaX > ggx_.alphaY;
        if (!isLayered || !any(isStretched))
            return found;
        const Albedos<F> summed = integrateAlbedos(ggx_, wo_, surfaceIor_, eta_, 144);
        return {select(isStretched, summed.white, found.white),
                select(isStretched, summed.dielectric, found.dielectric),
                select(isStretched, summed.glass, found.glass)};
    }

    /// Returns the share of the light that gets through them.
    KERNEL Vec3<F> addTopLayers(const Inputs& inputs, Vec3<F> coatNormal, const AlbedoTable& table, Mask<F> active) {
        sheen_ = SheenLobe<F>::of(wo_, inputs.sheenRoughness);
        sheenColor_ = saturate(inputs.sheenTint * inputs.sheen) * sheen_.albedo;
        const F underSheen = 1.0f - largest(sheenColor_);

        const Basis<F> frame = basisAround(coatNormal);
        Vec3<F> wo = frame.toLocal(wo_);
        wo.z = max(wo.z, 1e-6f);
        coat_ = {frame, wo, Ggx<F>::of(inputs.coatRoughness), max(inputs.coatIor, 1.0f)};
        const F coat = min(inputs.coat, 1.0f);
        coatWeight_ = coat * underSheen;
        chance_.sheen = average(sheenColor_);
        chance_.coat = coatWeight_ * AlbedoLookup<F>(table, wo.z, inputs.coatRoughness, active).dielectric(coat_.ior);
        const F thickness = 1.0f / max(refractedCosine(wo.z, coat_.ior), 1e-3f);
        const Vec3<F> passed = each(saturate(inputs.coatTint), [&](F tint) { return power(tint, thickness); });

        specularTint_ = saturate(inputs.specularTint);
        // Kutz et al., "Novel Aspects of the Adobe Standard Material": a metal's tint is its colour at 82 degrees.
        constexpr float edge = 1.0f / 7, dipAtEdge = 0.0566528f;
        edgeDip_ = fresnelSchlick(F(edge), metalColor_) * (Vec3<F>::all(1.0f) - specularTint_) * (1 / dipAtEdge);
        return mix(Vec3<F>::all(1.0f), passed, coat) * (underSheen - chance_.coat);
    }

    /// A thin wall blurs what is behind it less than what it reflects: Kulla and Conty, "Revisiting Physically Based
    /// Shading at Imageworks". What its far face reflects has been through it twice.
    KERNEL void makeThin(const Inputs& inputs, Vec3<F> share, Vec3<F> tint, F white, const AlbedoTable& table,
                         Mask<F> isThin) {
        if (!any(isThin))
            return;
        const F roughness = min(
            inputs.roughness * sqrt(sqrt(3.4f * (eta_ - 1.0f) * square(eta_ - 0.5f) / (eta_ * square(eta_)))), 1.0f);
        thinGgx_ = Ggx<F>::of(roughness);
        const Vec3<F> reflected = mix(Vec3<F>::all(1.0f), tint * tint, 0.5f * (1.0f - fresnelDielectric(wo_.z, eta_)));
        glass_ = select(isThin, share * reflected / white, glass_);
        through_ = select(isThin, share * tint / AlbedoLookup<F>(table, wo_.z, roughness, isThin).white(), through_);
    }

    KERNEL Ggx<F> ggxFor(Mask<F> passesThrough) const {
        const Mask<F> isNarrow = isThin_ && passesThrough;
        return isLayered ? Ggx<F>{select(isNarrow, thinGgx_.alphaX, ggx_.alphaX),
                                  select(isNarrow, thinGgx_.alphaY, ggx_.alphaY)}
                         : ggx_;
    }

    /// A thin wall's does not depend on the facet, so that the lobe can be chosen first.
    KERNEL F glassReflectance(F cosO) const { return fresnelOfGlass(select(isThin_, wo_.z, cosO), eta_, isThin_); }

    KERNEL F chanceOfReflecting(F reflectance) const {
        if (!hasGlass || !any(favoursReflection_))
            return reflectance;
        return select(favoursReflection_, max(reflectance, min(5.0f * reflectance, 0.5f)), reflectance);
    }

    KERNEL void addTextbookLobes(const Inputs& inputs, Vec3<F> color) {
        diffuseRoughness_ = min(inputs.diffuseRoughness, 1.0f);
        phong_ = {{-wo_.x, -wo_.y, wo_.z}, inputs.shininess};
        // Diffuse and specular colours that add up to more than white are scaled down together.
        const F scale = 1.0f / max(largest(color + inputs.phongColor), 1.0f);
        diffuse_ = diffuse_ * scale;
        phongColor_ = dielectric_ * inputs.phongColor * scale;
        chance_.phong = average(phongColor_);
    }

    /// Tints the head-on part of a non-metal's reflectance, and leaves its rise towards `whole` at a slant.
    KERNEL Vec3<F> tinted(F reflectance, F whole) const {
        return Vec3<F>::all(reflectance) -
               (Vec3<F>::all(1.0f) - specularTint_) * (f0_ * (whole - reflectance) / (1.0f - f0_));
    }

    KERNEL Scattering<F> reflection(Vec3<F> wi, F cosO, F fGlass, const FacetTerms<F>& facets) const {
        const F lambert = wi.z * invPi, fSurface = fresnelDielectric(cosO, surfaceIor_);
        Vec3<F> fMetal = fresnelSchlick(cosO, metalColor_), fDielectric = Vec3<F>::all(fSurface), diffuse = diffuse_;
        if constexpr (isLayered) {
            fMetal = saturate(fMetal - edgeDip_ * (cosO * square(square(1.0f - cosO) * (1.0f - cosO))));
            fDielectric = saturate(tinted(fSurface, 1.0f));
            diffuse = diffuse * orenNayar(wo_, wi, diffuseRoughness_);
        }
        Vec3<F> fresnel = metal_ * fMetal + dielectric_ * fDielectric;
        if constexpr (hasGlass)
            fresnel = fresnel + glass_ * fGlass;
        Scattering<F> sum{diffuse * lambert + fresnel * facets.value,
                          chance_.diffuse * lambert +
                              (chance_.specular + chance_.glass * chanceOfReflecting(fGlass)) * facets.pdf};
        if constexpr (isLayered) {
            const F sheen = sheen_.pdf(wi), phong = phong_.pdf(wi);
            const Scattering<F> coat = coat_.evaluate(wi);
            sum.value = sum.value + sheenColor_ * sheen + phongColor_ * (phong * phong_.valueOverPdf(wi)) +
                        coat.value * coatWeight_;
            sum.pdf = sum.pdf + chance_.sheen * sheen + chance_.phong * phong + chance_.coat * coat.pdf;
        }
        return sum;
    }

    /// Walter et al., "Microfacet Models for Refraction through Rough Surfaces", equations 17 and 21. As in Blender,
    /// radiance is not scaled by eta squared.
    KERNEL Scattering<F> refraction(Vec3<F> wi, Vec3<F> h, F fGlass, const FacetTerms<F>& facets) const {
        const F cosO = dot(wo_, h), cosI = dot(wi, h);
        const F dhdwi = -cosI * square(eta_) / max(square(cosO + eta_ * cosI), tiny);
        const F overReflection =
            select(isThin_, F(1.0f), select(cosO > 0.0f && cosI < 0.0f, 4.0f * cosO * dhdwi, F(0.0f)));
        return {through_ * ((1.0f - fGlass) * overReflection * facets.value),
                chance_.glass * (1.0f - chanceOfReflecting(fGlass)) * overReflection * facets.pdf};
    }

    Vec3<F> wo_;
    Ggx<F> ggx_;
    Mask<F> isThin_{}, favoursReflection_{};
    Vec3<F> metalColor_;
    F f0_, surfaceIor_, lambdaO_;
    Vec3<F> diffuse_, metal_, dielectric_; ///< the weights of the lobes
    Chances chance_{};

    Vec3<F> glass_{}, through_{};
    F eta_{};
    Ggx<F> thinGgx_{};

    SheenLobe<F> sheen_{};
    CoatLobe<F> coat_{};
    PhongLobe<F> phong_{};
    Vec3<F> sheenColor_{}, phongColor_{}, specularTint_{}, edgeDip_{};
    F coatWeight_{}, diffuseRoughness_{};
};

} // namespace raystage::kernel
