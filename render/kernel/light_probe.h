#pragma once

#include "render/kernel/probe.h"

namespace raystage::kernel {

/// Asks how much of the light at one place reaches a point.
template <class F>
struct LightProbe {
    LitPoint<F> point;
    UInt<F> place, bits;
};

/// The irradiance that the point would get if every place of the same half gave as much.
template <class F, class Tracer>
KERNEL F answer(const SceneData& scene, const LightProbe<F>& probe, Mask<F> active, const Tracer& tracer) {
    const LitPoint<F>& point = probe.point;
    const LightSample<F> light = scene.lights.sampleAt(probe.place, toUnit(probe.bits), point.position, active);
    const F cosine = dot(point.normal, light.direction);
    const Mask<F> isThrough = cosine < 0.0f && point.isTwoSided > 0.0f;
    const F depth = select(isThrough, 1e-4f * (1.0f + largest(abs(point.position))), F(0.0f));
    const ShadowRay<F> shadow = shadowRayTo(light, point.position - point.normal * depth, hash(probe.bits) | 1u);
    // What is spread over much of the sky is partly left to bounced rays.
    const F irradiance = average(light.incoming.radiance) * abs(cosine) / light.detour /
                         (light.incoming.pdf + select(light.isDistant, abs(cosine) * invPi, F(0.0f)));
    active = active && (cosine > 0.0f || isThrough) && irradiance > 0.0f && irradiance < 1e30f && isSound(shadow.ray) &&
             scene.ground.lets(shadow.ray, shadow.reach);
    return select(tracer.findClear(shadow, active), irradiance, F(0.0f));
}

template <class F>
struct Landing {
    LitPoint<F> point;
    F distance;
    UInt<F> ray;
};

/// Where rays meet something other than an emitter, which narrows `active`.
template <class F, class Tracer>
KERNEL Landing<F> land(const SceneData& scene, const Ray<F>& ray, UInt<F> number, Mask<F>& active,
                       const Tracer& tracer) {
    const Hit<F> hit = tracer.findHits(ray, infinity, hash(number) | 1u, active && isSound(ray), false);
    const auto whose = [&](auto test) { return materialsThat(scene, hit, active, test); };
    active = active && hit.part != noPart;
    active = whose([](const Material& material) { return !material.emits(); });
    const Geometry<F> geometry(scene.parts, ray, hit, active);
    const Vec3<F> normal = geometry.outward * geometry.side;
    const Mask<F> transmits = whose([](const Material& material) { return material.transmits(); });
    return {{geometry.position + normal * geometry.clearance, normal, select(transmits, F(1.0f), F(0.0f))},
            hit.distance,
            number};
}

} // namespace raystage::kernel
