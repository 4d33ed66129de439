#pragma once

#include "render/kernel/lamp.h"
#include "render/kernel/surface.h"

namespace raystage::kernel {

/// A triangle or a sphere that gives light, in world space.
struct Emitter {
    Float3 origin;
    Basis<float> axes; ///< a sphere's three, or a triangle's two edges
    const Part* part;
    uint32_t triangle;
};

template <class F>
struct LightSample {
    Incoming<F> incoming;
    Vec3<F> direction;
    Vec3<F> end; ///< of the shadow ray, unless the light is distant
    Mask<F> isDistant, isEmitter;
};

/// Turns an emitter's density per square metre into one per steradian. Emitters shine from both sides.
template <class F>
KERNEL F emitterPdf(F density, F distance, F cosine) {
    return density * square(distance) / max(abs(cosine), 1e-9f);
}

/// A uniform point of a triangle: Heitz, "A Low-Distortion Map Between Triangle and Square".
template <class F>
KERNEL Vec2<F> sampleTriangle(Vec2<F> u) {
    const F shift = 0.5f * min(u.x, u.y);
    return {u.x - shift, u.y - shift};
}

struct Lights {
    Distribution choice; ///< over the environment, then the lamps, then the emitters; empty if there is no light
    Environment environment;
    const Lamp<float>* lamps;
    uint32_t lampCount;
    const Emitter* emitters;

    KERNEL bool empty() const { return !choice.starts; }

    /// Picks one light and a direction to it. Inactive lanes get no radiance.
    template <class F>
    KERNEL LightSample<F> sample(Vec3<F> point, Vec2<UInt<F>> bits, Mask<F> active) const {
        const auto picked = fetchLanes<Choice, F>(active, [&](int lane) { return choice.pick(laneOf(bits.x, lane)); });
        const Vec2<F> u{picked.remainder, toUnit(bits.y)};
        const Mask<F> isEnvironment = active && picked.index == 0u;

        LightSample<F> light{};
        light.isEmitter = active && picked.index > lampCount;
        light.isDistant = isEnvironment;
        if (any(isEnvironment))
            light.incoming = environment.sample(toUInt(u.x * 0x1p24f) << 8, bits.y, isEnvironment, light.direction);
        if (const Mask<F> isLamp = active && !isEnvironment && !light.isEmitter; any(isLamp))
            sampleLamps(light, point, picked.index - 1u, u, isLamp);
        if (any(light.isEmitter))
            sampleEmitters(light, point, picked.index - (1 + lampCount), u);
        return light;
    }

private:
    template <class F>
    struct EmitterShape {
        Placement<F> toWorld;
        F density;
        UInt<F> isSphere;
    };

    template <class F>
    static KERNEL void merge(LightSample<F>& light, Mask<F> mask, Incoming<F> incoming, Vec3<F> direction,
                             Vec3<F> end) {
        light.incoming = {select(mask, incoming.radiance, light.incoming.radiance),
                          select(mask, incoming.pdf, light.incoming.pdf)};
        light.direction = select(mask, direction, light.direction);
        light.end = select(mask, end, light.end);
    }

    template <class F>
    KERNEL void sampleLamps(LightSample<F>& light, Vec3<F> point, UInt<F> index, Vec2<F> u, Mask<F> active) const {
        const auto lamp = fetchLanes<Lamp, F>(active, [&](int lane) { return lamps[laneOf(index, lane)]; });
        Vec3<F> direction;
        F distance;
        const Incoming<F> incoming = sampleLamp(lamp, point, u, direction, distance);
        merge(light, active, incoming, direction, point + direction * distance);
        light.isDistant = light.isDistant || (active && lamp.shape == sunLamp);
    }

    template <class F>
    KERNEL void sampleEmitters(LightSample<F>& light, Vec3<F> point, UInt<F> index, Vec2<F> u) const {
        const auto [toWorld, meanDensity, sphereFlag] = fetchLanes<EmitterShape, F>(light.isEmitter, [&](int lane) {
            const Emitter& emitter = emitters[laneOf(index, lane)];
            return EmitterShape<float>{{emitter.axes, emitter.origin},
                                       emitter.part->material->constant.emitterDensity,
                                       emitter.part->isSphere()};
        });
        const Basis<F>& axes = toWorld.linear;
        Vec2<F> barycentric = sampleTriangle(u);
        Vec3<F> local{barycentric.x, barycentric.y, 0.0f}, normal = cross(axes.x, axes.y);
        F density = meanDensity, margin = 1.0f;
        if (const Mask<F> isSphere = sphereFlag != 0u; any(isSphere)) {
            const F z = 1.0f - 2.0f * u.x;
            const Vec3<F> unit = sphericalDirection(safeSqrt(1.0f - square(z)), z, u.y);
            const Vec2<F> uv = sphereUv(unit);
            barycentric = {select(isSphere, uv.x, barycentric.x), select(isSphere, uv.y, barycentric.y)};
            local = select(isSphere, unit, local);
            normal = select(isSphere, cofactorsOf(axes).toWorld(unit), normal);
            density = select(isSphere, density * crowdingOnSphere(axes, unit), density);
            margin = select(isSphere, F(2 * pi), margin);
        }
        const Vec3<F> radiance = fetchLanes<Vec3, F>(light.isEmitter, [&](int lane) {
            const Emitter& emitter = emitters[laneOf(index, lane)];
            MapReader<float> maps = mapsAt(*emitter.part, emitter.triangle, laneOf(barycentric, lane));
            return maps.emission() * maps.coverage();
        });

        normal = normalizeAnyLength(normal);
        const Vec3<F> position = toWorld.translation + axes.toWorld(local);
        const F distance = length(position - point);
        const Vec3<F> direction = (position - point) / distance;
        const F cosine = dot(normal, direction);
        const F clearance = margin * clearanceOf(normal, abs(position), axes.x, axes.y);
        merge(light, light.isEmitter, {radiance, emitterPdf(density, distance, cosine)}, direction,
              position - normal * (clearance * signOf(cosine)));
    }
};

} // namespace raystage::kernel
