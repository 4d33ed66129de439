#pragma once

#include "render/kernel/classic_shading.h"

// Whitted, "An Improved Illumination Model for Shaded Display". Each surface's colour is a mix of its clamped local
// colour and of what its rays see, so the tree can be summed from the top with a weight on each ray.
namespace raystage::kernel {

template <class F, class Sink>
KERNEL void branch(Path<F> path, const Ray<F>& ray, Vec3<F> weight, Mask<F> active, Sink& sink) {
    path.ray = ray;
    path.throughput = path.throughput * weight;
    sink.extend(active && largest(path.throughput) > leastWeight, path);
}

template <class F, class Rays, class Sink>
KERNEL void shadeClassicGround(const SceneData& scene, Path<F> path, F distance, Mask<F> active, const Rays& rays,
                               Sink& sink) {
    const auto surface = groundAt<FullInputs>(scene.ground, path.ray, distance);
    const Vec3<F> v = -path.ray.direction;
    const LocalTerms<F> local = localTerms(scene, surface, ClassicMaterial<F>(surface.material, v.z), v,
                                           {largest(path.throughput), 0.0f}, active, rays);
    const Mask<F> isSeen = active && path.state == 0u;
    sink.add(active && !isSeen, path.target, path.throughput * saturate(local.matte), F(0.0f));
    sink.add(isSeen, path.targetIn(OnGround), path.throughput * local.matte,
             average(path.throughput * local.unshadowed));
    if (scene.classic.reflection && scene.depth > 1) {
        path.target = path.targetIn(Indirect);
        path.state = 1u;
        branch(path, {surface.position, reflect(v, surface.shadingNormal)}, Vec3<F>::all(scene.ground.reflection),
               isSeen, sink);
    }
}

template <class F, class Rays, class Sink>
KERNEL void shadeClassicObject(const SceneData& scene, Path<F> path, const Hit<F>& hit, Mask<F> active,
                               const Rays& rays, Sink& sink) {
    const Beam<F> beam = beamAt(scene, path, hit.distance);
    const auto surface = surfaceAt<FullInputs>(scene.parts, path.ray, hit, beam, active);
    const FullInputs<F>& inputs = surface.material;
    const Vec3<F> v = -path.ray.direction, n = surface.shadingNormal, white = Vec3<F>::all(1.0f),
                  none = Vec3<F>::all(0.0f);
    const ClassicMaterial<F> material(inputs, dot(v, n));
    path.beamWidth = beam.width;
    absorb(scene, path, hit.distance, active);
    absorbOnTheWayOut(scene, path, hit, active && !surface.isFront);

    // Partial coverage shows what is behind, and costs no depth.
    const F clear = 1.0f - inputs.coverage;
    branch(path, {surface.originBelow(), path.ray.direction}, Vec3<F>::all(clear), active, sink);
    sink.add(active && clear > 0.0f && (path.state == 0u || (path.state == 1u && path.addsTo(Indirect))),
             select(path.state == 0u, path.targetIn(Seen), path.target), none, -clear * path.throughput.x);
    path.throughput = path.throughput * inputs.coverage;
    if (scene.wantsGuides)
        addGuides(path, surface, path.throughput.x, active && path.state == 0u, sink);

    // The last surface, and any whose rays are switched off, gets its local colour in their place.
    path.state = path.state + 1u;
    const Mask<F> goesOn = active && UInt<F>(uint32_t(scene.depth)) > path.state;
    const Mask<F> isThin = inputs.isThin != 0u;
    const F eta = relativeIor(inputs.ior, surface.isFront || isThin), fresnel = fresnelOfGlass(dot(v, n), eta, isThin);
    const F reflects = select(goesOn, F(float(scene.classic.reflection)), F(0.0f));
    const F mirror = material.mirror * reflects, glint = material.glass * fresnel * reflects;
    const F refracted = select(goesOn, material.glass * (1.0f - fresnel) * float(scene.classic.refraction), F(0.0f));

    // Other materials' glow and highlights lie on top of their reflections, as they do in path mode.
    const F traced = mirror + glint + refracted, weight = largest(path.throughput);
    const LocalTerms<F> local =
        localTerms(scene, surface, material, v, {weight * (1.0f - traced), weight}, active, rays);
    const Vec3<F> onTop = select(material.isTextbook, none, saturate(inputs.emission + local.highlight));
    const Vec3<F> color = mix(saturate(inputs.emission + local.matte + local.highlight), onTop, traced);
    sink.add(active, path.target, path.throughput * color, F(0.0f));

    path.target = path.targetIn(Direct);
    const Vec3<F> r = reflect(v, n), t = select(isThin, -v, normalize(refract(v, n, eta)));
    branch(path, {surface.originAbove(r), r}, (white - onTop) * (material.mirrorColor * mirror + white * glint), goesOn,
           sink);
    path.medium = mediumBeyond(surface, hit.part, path.medium, active);
    branch(path, {surface.originBelow(), t}, (white - onTop) * material.glassTint * refracted, goesOn, sink);
}

/// Whitted mode's only stage. A path's state counts the surfaces behind it.
template <class F, class Rays, class Sink>
KERNEL void shadeWhitted(const SceneData& scene, const Path<F>& path, Hit<F> hit, Mask<F> active, const Rays& rays,
                         Sink& sink) {
    const Meeting<F> meets(scene.ground, path.ray, hit, active);
    const Mask<F> isFromCamera = path.state == 0u, isFromGround = path.addsTo(Indirect);
    addBackground(scene, path, meets, active && isFromCamera, 1, sink);
    sink.add(meets.object && isFromGround, path.target, Vec3<F>::all(0.0f), path.throughput.x);
    if (const Mask<F> escapes = meets.nothing && !isFromCamera && !isFromGround;
        scene.lights.environment.image && any(escapes))
        sink.add(escapes, path.target,
                 path.throughput * saturate(scene.lights.environment.from(path.ray.direction, escapes).radiance),
                 F(0.0f));
    if (any(meets.ground))
        shadeClassicGround(scene, path, hit.distance, meets.ground, rays, sink);
    if (any(meets.object))
        shadeClassicObject(scene, path, hit, meets.object, rays, sink);
}

} // namespace raystage::kernel
