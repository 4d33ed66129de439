#pragma once

#include "render/kernel/path.h"

namespace raystage::kernel {

/// Solid mode's only stage. Surfaces show their colours under three lights that move with the camera.
template <class F, class Sink>
KERNEL void shadeSolid(const SceneData& scene, const Path<F>& path, const Hit<F>& hit, Mask<F> active, Sink& sink) {
    const Mask<F> atObject = active && hit.part != noPart, misses = active && !atObject;
    if (any(misses))
        sink.add(misses, path.target, backgroundOf(scene, path.ray.direction, misses), F(scene.background.alpha));
    if (!any(atObject))
        return;

    const Vec3<F> wo = -path.ray.direction;
    const Surface<F> surface = surfaceAt(scene.parts, hit, wo, atObject);
    const auto facing = [&](Vec3<F> direction, Float3 inView) {
        return max(dot(direction, spread<F>(scene.camera.axes.toWorld(normalize(inView)))), 0.0f);
    };
    const Float3 key{-0.5f, 0.7f, 0.6f}, fill{0.8f, -0.1f, 0.4f};
    const Vec3<F> n = surface.shadingNormal;
    const F diffuse = 0.08f + 0.6f * facing(n, key) + 0.15f * facing(n, fill) + 0.22f * max(dot(n, wo), 0.0f);
    // The sheen keeps the form of black things readable.
    const F sheen = 0.02f * diffuse + 0.1f * square(square(square(square(facing(reflect(wo, n), key))))) *
                                          max(1.0f - surface.material.roughness, 0.0f);
    sink.add(atObject, path.target,
             surface.material.baseColor * diffuse + Vec3<F>::all(sheen) + surface.material.emission, F(1.0f));
}

} // namespace raystage::kernel
