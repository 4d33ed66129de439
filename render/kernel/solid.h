#pragma once

#include "render/kernel/path.h"

namespace raystage::kernel {

/// Solid mode's only stage. Surfaces show their colours under three lights that move with the camera.
template <class F, class Sink>
KERNEL void shadeSolid(const SceneData& scene, const Path<F>& path, Hit<F> hit, Mask<F> active, Sink& sink) {
    const Meeting<F> meets(scene.ground, path.ray, hit, active);
    addBackground(scene, path, meets, active, infinity, sink);
    if (!any(meets.object))
        return;

    const Vec3<F> wo = -path.ray.direction;
    const auto surface =
        surfaceAt<BaseInputs>(scene.parts, path.ray, hit, beamAt(scene, path, hit.distance), meets.object);
    if (scene.wantsGuides)
        addGuides(path, surface, F(1.0f), meets.object, sink);
    const auto facing = [&](Vec3<F> direction, Float3 inView) {
        return max(dot(direction, spread<F>(scene.camera.axes.toWorld(normalize(inView)))), 0.0f);
    };
    const Float3 key{-0.5f, 0.7f, 0.6f}, fill{0.8f, -0.1f, 0.4f};
    const Vec3<F> n = surface.shadingNormal;
    const F diffuse = 0.08f + 0.6f * facing(n, key) + 0.15f * facing(n, fill) + 0.22f * max(dot(n, wo), 0.0f);
    // The sheen keeps the form of black things readable.
    const F sheen = 0.02f * diffuse + 0.1f * square(square(square(square(facing(reflect(wo, n), key))))) *
                                          max(1.0f - surface.material.roughness, 0.0f);
    sink.add(meets.object, path.target,
             surface.material.baseColor * diffuse + Vec3<F>::all(sheen) + surface.material.emission, F(0.0f));
}

} // namespace raystage::kernel
