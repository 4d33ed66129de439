#pragma once

#include "render/kernel/bsdf.h"
#include "render/kernel/path.h"

// What camera paths and photons both do at a surface.
namespace raystage::kernel {

template <class F, ShadingKind Kind>
using SurfaceOf = std::conditional_t<Kind == ShadingKind::Layered, Surface<F, FullInputs>, Surface<F, BaseInputs>>;

template <class F, class Sink>
KERNEL void sortForShading(const SceneData& scene, const Arrival<F>& arrival, Mask<F> active, Sink& sink) {
    UInt<F> kinds = 0u; // the first, Opaque
    if (scene.hasSeveralKinds)
        kinds = fetchWords<F>(
            active, [&](int lane) { return uint32_t(scene.parts[laneOf(arrival.hit.part, lane)].material->kind); });
    for (uint32_t kind = 0; kind < uint32_t(ShadingKind::Ground); ++kind)
        sink.shade(ShadingKind(kind), active && kinds == kind, arrival);
}

/// Its normals are not yet bent for the ray.
template <ShadingKind Kind, class F>
KERNEL SurfaceOf<F, Kind> surfaceOfKind(const SceneData& scene, const Ray<F>& ray, const Hit<F>& hit,
                                        const Beam<F>& beam, Mask<F> active) {
    if constexpr (Kind == ShadingKind::Ground)
        return groundAt<BaseInputs>(scene.ground, ray, hit.distance);
    else if constexpr (Kind == ShadingKind::Layered)
        return bareSurfaceAt<FullInputs>(scene.parts, ray, hit, beam, active);
    else
        return bareSurfaceAt<BaseInputs>(scene.parts, ray, hit, beam, active);
}

/// A surface's BSDF for one direction, and the frame that it works in.
template <class F, ShadingKind Kind>
struct Shading {
    static constexpr bool isLayered = Kind == ShadingKind::Layered;

    Basis<F> frame;
    Bsdf<F, Kind> bsdf;

    KERNEL Shading(const SurfaceOf<F, Kind>& surface, Vec3<F> wo, const AlbedoTable& albedos, Mask<F> active)
        : frame(isLayered ? basisAround(surface.shadingNormal, surface.tangent) : basisAround(surface.shadingNormal)),
          bsdf(surface.material, frame.toLocal(wo), isLayered ? frame.toLocal(surface.coatNormal) : Vec3<F>{},
               surface.isFront, albedos, active) {}
};

/// Whether a photon can retrace a camera path through a surface. It cannot know how the normal was bent for that path,
/// and where glass hardly refracts, rounding decides which facet joins two directions.
template <class F, template <class> class Inputs>
KERNEL Mask<F> letsPhotonsBy(const Surface<F, Inputs>& surface) {
    return !surface.isBent && !(surface.material.transmission > 0.0f && surface.material.ior < 1.05f);
}

template <class F>
KERNEL Vec3<F> limitedTo(float limit, Vec3<F> light) {
    return limit == infinity ? light : light * min(limit / max(largest(light), tiny), 1.0f);
}

/// Applies the clamp to light that has been scattered this many times, and is one of so many samples of a surface.
template <class F>
KERNEL Vec3<F> limited(const SceneData& scene, Vec3<F> light, int scatterings, uint32_t samples = 1) {
    return scatterings < 2 ? light : limitedTo(scene.clamp / float(samples), light);
}

} // namespace raystage::kernel
