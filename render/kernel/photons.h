#pragma once

#include "render/kernel/probe.h"
#include "render/kernel/shading.h"

// The stages of light tracing; caustics.h says what for. A photon is a Path whose throughput is its power, and its
// shadow rays go to the camera: their targets are among all of the region's pixels. Every surface is evaluated as
// a camera path would see it, so that both give the same picture. Its `state` is its first part; until it leaves that,
// its `pdf` is the light's; and its `rivalry` is the upper half of the ratio.
namespace raystage::kernel {

/// Picks a point of a caster, and sends it to be shaded if a light reaches it, from either side.
template <class F, class Tracer, class Sink>
KERNEL void startPhoton(const SceneData& scene, uint32_t firstSample, UInt<F> index, Mask<F> active,
                        const Tracer& tracer, Sink& sink) {
    const Caustics& caustics = scene.caustics;
    const Sampler<F> sampler = Sampler<F>::of(~firstSample, index, scene.seed);
    const Vec2<UInt<F>> bits = sampler.bits(PixelPosition);
    const Choice<F> picked = caustics.choice.at<F>(bits.x >> 1, active);
    const Vec2<F> u{picked.remainder, toUnit(bits.y)};
    const Hit<F> hit = fetchLanes<Hit, F>(active, [&](int lane) {
        const auto [part, triangle] = caustics.triangles[laneOf(picked.index, lane)];
        return Hit<float>{0, sampleTriangle(laneOf(u, lane)), part, triangle};
    });
    // A sphere's hits are read from their rays.
    const Vec3<F> onSphere = sampleSphere(u);
    const Vec3<F> origin = fetchLanes<Vec3, F>(active, [&](int lane) {
        const Placement<float>& toWorld = scene.parts[laneOf(hit.part, lane)].toWorld;
        return toWorld.translation +
               toWorld.linear.toWorld({laneOf(onSphere.x, lane), laneOf(onSphere.y, lane), laneOf(onSphere.z, lane)});
    });
    const Geometry<F> geometry(scene.parts, Ray<F>{origin, onSphere}, hit, active);

    const LightSample<F> light =
        scene.lights.sample<F>(anywhere, geometry.position, sampler.bits(pairFor(LightDirection, 0)), active);
    const F facing = dot(geometry.outward, light.direction), cosine = abs(facing);
    const ShadowRay<F> shadow = shadowRayTo(
        light, geometry.position + geometry.outward * (geometry.clearance * signOf(facing)), sampler.noise(0));
    active = active && cosine > 0.0f && largest(light.incoming.radiance) > 0.0f &&
             scene.ground.liesUnder(geometry.position) && scene.ground.lets(shadow.ray, shadow.reach);
    const UInt<F> noise = sampler.noise(1);
    if (scene.hasHoles)
        active = active && fetchWords<F>(active, [&](int lane) -> uint32_t {
                               const Hit<float> here{0, laneOf(geometry.barycentric, lane), laneOf(hit.part, lane),
                                                     laneOf(hit.triangle, lane)};
                               return !scene.parts[here.part].material->hasHoles() ||
                                      stopsRay(scene.parts, here, laneOf(noise, lane));
                           }) != 0u;
    active = tracer.findClear(shadow, active && isSound(shadow.ray));

    // Of faces that lie in one another, rays meet only one.
    const F above = geometry.clearance / cosine;
    const Hit<F> met = tracer.findHits(Ray<F>{geometry.position + light.direction * above, -light.direction},
                                       2.0f * above, noise, active, false);
    active = active && (met.part == noPart || (met.part == hit.part && met.triangle == hit.triangle));

    const F starts = scene.photonsOn<F>(hit.part, active) * geometry.crowding;
    Path<F> photon{};
    photon.ray = {geometry.position, -light.direction};
    photon.throughput = light.incoming.radiance * (cosine / (light.density() * starts));
    photon.throughput = leftAfter(scene, photon.throughput, hit.part, length(light.end - geometry.position),
                                  active && facing < 0.0f && !light.isDistant);
    photon.pdf = light.incoming.pdf * scene.lights.zones.boostAt<F>(anywhere, light.place, active);
    photon.rivalry = starts / cosine;
    photon.medium = noPart;
    photon.state = hit.part;
    photon.sampler = sampler;
    sortForShading(scene, Arrival<F>{photon, hit}, active, sink);
}

template <class F, class Sink>
KERNEL void landPhoton(const SceneData& scene, Path<F> photon, Hit<F> hit, Mask<F> active, Sink& sink) {
    const Meeting<F> meets(scene.ground, photon.ray, hit, active);
    absorb(scene, photon, hit.distance, meets.object);
    sortForShading(scene, Arrival<F>{photon, hit}, meets.object, sink);
    sink.shade(ShadingKind::Ground, meets.ground, Arrival<F>{photon, hit});
}

/// A surface that a photon has reached.
template <class F, ShadingKind Kind>
class PhotonVertex {
public:
    KERNEL PhotonVertex(const SceneData& scene, int bounce, const Path<F>& photon, const SurfaceOf<F, Kind>& surface)
        : scene_(scene), bounce_(bounce), photon_(photon), surface_(surface),
          cosIn_(-dot(photon.ray.direction, surface.geometricNormal)) {}

    template <class Sink>
    KERNEL void showToCamera(UInt<F> part, Mask<F> active, Sink& sink) const {
        const Camera& camera = scene_.camera;
        const Projection<F> seen =
            camera.project(surface_.position, photon_.sampler.unit(pairFor(LightDirection, bounce_)),
                           photon_.sampler.unit(pairFor(LightDirection, scene_.depth + bounce_)));
        active = active && seen.weight > 0.0f;
        if (!any(active))
            return;
        const Vec3<F> out = normalize(seen.lens - surface_.position);
        const F cosOut = dot(out, surface_.geometricNormal);
        Mask<F> isSharp;
        const Scattering<F> scattering = asSeenFrom(out, active, isSharp);
        const F distance = length(seen.lens - surface_.position), rays = camera.densityAt(-out, distance) * abs(cosOut);
        const F ratio = photon_.rivalry * cosIn_ / (rays * scattering.pdf);
        Vec3<F> light = photon_.throughput * scattering.value * (seen.weight * rays / cosIn_);
        if (Kind != ShadingKind::Ground && scene_.hasAbsorption)
            light =
                light * transmittanceInside(scene_.parts, part, distance, active && !surface_.turnedTo(out).isFront);
        active = active && !isSharp && largest(light) > 0.0f && cameraShare(ratio) < 1.0f;
        if (scene_.caustics.isTrial)
            light = {average(light), ratio, toFloat(photon_.state)};
        else
            light = limitedTo(scene_.caustics.limit, light * (1.0f - cameraShare(ratio)));

        const Vec3<F> origin = originFor(cosOut);
        sink.test(active, ShadowRay<F>{{origin, seen.lens - origin},
                                       almostThere,
                                       light,
                                       seen.pixel * targetsPerPixel +
                                           uint32_t(Kind == ShadingKind::Ground ? OnGround : Indirect),
                                       photon_.sampler.noise(2 * bounce_ + 1)});
    }

    template <class Sink>
    KERNEL void goOn(UInt<F> part, Mask<F> active, Sink& sink) const {
        const Shading<F, Kind> shading(surface_, -photon_.ray.direction, *scene_.albedos, active);
        const Vec2<F> extra = photon_.sampler.unit(pairFor(RouletteAndRefraction, bounce_));
        Mask<F> isValid, isSharp;
        const Vec3<F> local =
            shading.bsdf.sample(photon_.sampler.unit(pairFor(BounceDirection, bounce_)), extra.y, isValid);
        const Vec3<F> out = normalize(shading.frame.toWorld(local));
        const F cosOut = dot(out, surface_.geometricNormal);
        active = active && isValid && local.z * cosOut > 0.0f;
        const Scattering<F> scattering = asSeenFrom(out, active, isSharp, true);
        const Vec3<F> kept = scattering.value * (abs(cosOut) / (cosIn_ * shading.bsdf.evaluate(local).pdf));
        const F survival = select(isSharp, F(1.0f), min(largest(kept), 1.0f));

        Path<F> next = photon_;
        next.ray = {originFor(cosOut), out};
        next.throughput = photon_.throughput * kept / survival;
        if (bounce_ == 0)
            next.rivalry = photon_.rivalry * rivalDensity(photon_.pdf, select(isSharp, F(unrivalled), scattering.pdf));
        next.medium = mediumBeyond(surface_, part, photon_.medium, cosOut < 0.0f);
        sink.extend(active && largest(kept) > 0.0f && extra.x < survival, next);
    }

private:
    /// What a camera path that came from `out` would make of the photon's direction.
    KERNEL Scattering<F> asSeenFrom(Vec3<F> out, Mask<F>& active, Mask<F>& isSharp, bool goesOn = false) const {
        const SurfaceOf<F, Kind> seen = surface_.turnedTo(out).bentFor(out);
        const Shading<F, Kind> shading(seen, out, *scene_.albedos, active);
        const Vec3<F> in = -photon_.ray.direction, wi = shading.frame.toLocal(in);
        active = active && seen.agreesOn(wi, in);
        if (goesOn)
            active = active && letsPhotonsBy(seen);
        isSharp = shading.bsdf.isSharp();
        return shading.bsdf.evaluate(wi);
    }

    KERNEL Vec3<F> originFor(F cosOut) const {
        return surface_.position + surface_.geometricNormal * (surface_.clearance * signOf(cosOut));
    }

    const SceneData& scene_;
    int bounce_;
    const Path<F>& photon_;
    const SurfaceOf<F, Kind>& surface_;
    F cosIn_;
};

/// `Kind` may be Glass for opaque surfaces too.
template <ShadingKind Kind, class F, class Sink>
KERNEL void shadePhoton(const SceneData& scene, int bounce, const Arrival<F>& arrival, Mask<F> active, Sink& sink) {
    Path<F> photon = arrival.path;
    const Hit<F>& hit = arrival.hit;
    // Textures are filtered as for a camera ray to the same point.
    const F toCamera =
        length(photon.ray.origin + photon.ray.direction * hit.distance - spread<F>(scene.camera.position));
    photon.beamWidth = scene.camera.isOrthographic ? scene.camera.sampleSpacing : 0;
    const auto surface = surfaceOfKind<Kind>(scene, photon.ray, hit, beamAt(scene, photon, toCamera), active);
    if (Kind != ShadingKind::Ground)
        absorbOnTheWayOut(scene, photon, hit, active && !surface.isFront);
    active = active && scene.ground.liesUnder(surface.position);

    const PhotonVertex<F, Kind> vertex(scene, bounce, photon, surface);
    if (bounce > 0)
        vertex.showToCamera(hit.part, active, sink);
    if (bounce + 1 < scene.depth)
        vertex.goOn(hit.part, active, sink);
}

} // namespace raystage::kernel
