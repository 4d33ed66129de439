#pragma once

#include "render/kernel/dielectric.h"
#include "render/kernel/lobes.h"
#include "render/kernel/path.h"

// Whitted mode's local colour. Its shadow rays are traced on the spot by a back end's `Rays`, which has:
//   findClear(ShadowRay, mask)                      the rays that meet nothing
//   findHits(Ray, reach, noise, mask, isCoherent)   the nearest hits
namespace raystage::kernel {

/// Light with less weight than this could not change an 8-bit picture, so no ray is traced for it.
inline constexpr float leastWeight = 1.0f / 4096;

/// A material in the terms of the OpenGL model and of Whitted's recursion.
template <class F>
struct ClassicMaterial {
    Vec3<F> ambient, diffuse, specular;
    F shininess;
    Mask<F> isTextbook;
    F mirror, glass; ///< shares of the colour; the rest is the local colour
    Vec3<F> mirrorColor, glassTint;

    /// A Phong material is taken as it is. Any other gets the terms that look most like it in path mode.
    KERNEL ClassicMaterial(const FullInputs<F>& inputs, F cosine) : isTextbook(inputs.isPhong != 0u) {
        const Vec3<F> color = saturate(inputs.baseColor), white = Vec3<F>::all(1.0f);
        const F metallic = min(inputs.metallic, 1.0f), coat = min(inputs.coat, 1.0f);
        const F f0 = dielectricF0(inputs), coatIor = max(inputs.coatIor, 1.0f);
        const auto polish = [](F roughness) { return smoothstep(1.0f - 2.0f * roughness); };

        // Blinn's highlight with the width and the energy of the GGX lobe. A point light's would be too small to see.
        const F roughness = clamp(mix(inputs.roughness, inputs.coatRoughness, coat), 0.15f, 1);
        shininess = select(isTextbook, inputs.shininess, max(2.0f / square(square(roughness)) - 2.0f, 1.0f));
        const Vec3<F> headOn = mix(inputs.specularTint * f0, color, metallic) +
                               white * (coat * square((coatIor - 1.0f) / (coatIor + 1.0f)));
        specular = select(isTextbook, inputs.phongColor, headOn * (0.125f * (shininess + 2.0f)));

        // Rough reflections are not traced, so a rough metal keeps its colour as a diffuse one.
        const F metalMirror = metallic * polish(inputs.roughness);
        glass = (1.0f - metallic) * min(inputs.transmission, 1.0f);
        const F surfaceMirror =
            (1.0f - metallic - glass) * fresnelDielectric(cosine, iorOfF0(f0)) * polish(inputs.roughness);
        const F coatMirror = (1.0f - glass - metalMirror - surfaceMirror) * coat * fresnelDielectric(cosine, coatIor) *
                             polish(inputs.coatRoughness);
        mirror = metalMirror + surfaceMirror + coatMirror;
        mirrorColor =
            select(isTextbook, white, mix(white, fresnelSchlick(cosine, color), metalMirror / max(mirror, tiny)));
        glassTint = kernel::glassTint(color, inputs.isThin != 0u, cosine, max(inputs.ior, 1.0f));

        Vec3<F> sheen = inputs.sheenTint * inputs.sheen;
        if (any(inputs.sheen > 0.0f))
            sheen = sheen * SheenLobe<F>::of({0.0f, 0.0f, cosine}, inputs.sheenRoughness).albedo;
        diffuse = color * mix(white, inputs.coatTint, coat) * (1.0f - largest(sheen)) + sheen;
        ambient = select(isTextbook, inputs.ambient, diffuse);
        diffuse = select(isTextbook, diffuse, diffuse * (1.0f - 0.6f * metallic)); // its highlight has the rest
    }
};

/// The share of a light that gets through to a point: none behind something solid, and a tint behind glass.
template <class F, class Rays>
KERNEL Vec3<F> lightLetThrough(const SceneData& scene, const ClassicLight& light, Ray<F> ray, F reach, Mask<F> active,
                               const Rays& rays) {
    const Vec3<F> none = Vec3<F>::all(0.0f);
    active = active && scene.ground.lets(ray, reach);
    const Mask<F> isClear = rays.findClear(ShadowRay<F>{ray, reach, none, 0u, stopsAtAllButClear}, active);
    if (!scene.classic.hasTintedShadows && !light.standsForEmitters())
        return select(isClear, Vec3<F>::all(1.0f), none);

    Vec3<F> passed = select(active, Vec3<F>::all(1.0f), none);
    constexpr int mostLayers = 64;
    active = active && !isClear;
    for (int layer = 0; layer < mostLayers && any(active); ++layer) {
        const Hit<F> hit = rays.findHits(ray, reach, stopsAtAllButClear, active, false);
        active = active && hit.part != noPart;
        const auto surface = surfaceAt<FullInputs>(scene.parts, ray, hit, Beam<F>{0.0f, 1}, active);
        const FullInputs<F>& inputs = surface.material;
        const Mask<F> isThin = inputs.isThin != 0u;
        const F cosine = abs(dot(ray.direction, surface.shadingNormal)), ior = max(inputs.ior, 1.0f);
        const F fresnel = fresnelOfGlass(cosine, ior, isThin);
        Vec3<F> share = glassTint(saturate(inputs.baseColor), isThin, cosine, ior) *
                        ((1.0f - min(inputs.metallic, 1.0f)) * min(inputs.transmission, 1.0f) * (1.0f - fresnel));
        if (scene.hasAbsorption)
            share = share * transmittanceInside(scene.parts, hit.part, hit.distance, active && !surface.isFront);
        F coverage = inputs.coverage;
        if (light.standsForEmitters())
            coverage = select(inputs.emitterDensity > 0.0f && inputs.isPhong == 0u &&
                                  reach - hit.distance < light.emitterRadius,
                              F(0.0f), coverage);
        passed = select(active, passed * mix(Vec3<F>::all(1.0f), share, coverage), passed);
        active = active && largest(passed) > 1e-4f;
        ray.origin = surface.originBelow();
        reach = reach - hit.distance;
    }
    return select(active, none, passed);
}

/// The sums of the OpenGL model's terms, apart from emission.
template <class F>
struct LocalTerms {
    Vec3<F> matte, highlight;
    Vec3<F> unshadowed; ///< what `matte` would be with no object, and so no emitter
};

/// `weights` says how much the pixel gets of the matte terms and of the highlight.
template <class F, class Rays>
KERNEL LocalTerms<F> localTerms(const SceneData& scene, const Surface<F, FullInputs>& surface,
                                const ClassicMaterial<F>& material, Vec3<F> v, Vec2<F> weights, Mask<F> active,
                                const Rays& rays) {
    const ClassicLighting& lighting = scene.classic;
    const Vec3<F> n = surface.shadingNormal, none = Vec3<F>::all(0.0f);
    const Vec3<F> materialAmbient = lighting.ambient ? material.ambient : none;
    const Vec3<F> materialDiffuse = lighting.diffuse ? material.diffuse : none;
    const Vec3<F> materialSpecular = lighting.specular ? material.specular : none;
    const Vec3<F> global = spread<F>(lighting.globalAmbient + lighting.skyAmbient) * materialAmbient;
    LocalTerms<F> sum{global, none, global};

    for (uint32_t index = 0; index < lighting.lightCount; ++index) {
        const ClassicLight& light = lighting.lights[index];
        const Vec3<F> toLight =
            light.isDistant ? spread<F>(light.position) : spread<F>(light.position) - surface.position;
        const F d = length(toLight);
        const Vec3<F> l = toLight / max(d, tiny), s = normalize(l + v);
        const F strength = light.strengthAt(l, d);
        const Mask<F> isLit = active && dot(l, n) > 0.0f && strength > 0.0f;
        const F alignment = select(surface.material.mirrorsTheLight != 0u, dot(reflect(l, n), v), dot(s, n));

        const Vec3<F> ambient = spread<F>(light.ambient) * materialAmbient * strength;
        const Vec3<F> diffuse =
            select(isLit, spread<F>(light.diffuse) * materialDiffuse * (strength * dot(l, n)), none);
        const Vec3<F> specular = select(
            isLit, spread<F>(light.specular) * materialSpecular * (strength * power(alignment, material.shininess)),
            none);
        Vec3<F> visible = Vec3<F>::all(1.0f);
        const Mask<F> shows = isLit && largest(diffuse) * weights.x + largest(specular) * weights.y > leastWeight / 4;
        if (lighting.shadows && any(shows))
            visible = select(shows,
                             lightLetThrough(scene, light, {surface.originAbove(l), l},
                                             light.isDistant ? F(infinity) : d * almostThere, shows, rays),
                             visible);
        sum.matte = sum.matte + ambient + diffuse * visible;
        sum.highlight = sum.highlight + specular * visible;
        if (!light.standsForEmitters())
            sum.unshadowed = sum.unshadowed + ambient + diffuse;
    }
    return sum;
}

} // namespace raystage::kernel
