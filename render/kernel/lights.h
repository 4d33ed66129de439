#pragma once

#include "render/kernel/lamp.h"
#include "render/kernel/surface.h"

namespace raystage::kernel {

/// A triangle that gives light, in world space.
struct Emitter {
    Float3 corner, edge1, edge2;
    Float2 uv[3];
    const Material* material;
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
    struct EmitterPoint {
        Vec3<F> corner, edge1, edge2, radiance;
        F density;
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
        const Vec2<F> barycentric = sampleTriangle(u);
        const auto emitter = fetchLanes<EmitterPoint, F>(light.isEmitter, [&](int lane) {
            const auto& [corner, edge1, edge2, uvs, material] = emitters[laneOf(index, lane)];
            const Float2 uv = interpolate(uvs[0], uvs[1], uvs[2], laneOf(barycentric, lane));
            return EmitterPoint<float>{corner, edge1, edge2, material->emissionAt(uv) * material->coverageAt(uv),
                                       material->constant.emitterDensity};
        });
        const Vec3<F> position = emitter.corner + emitter.edge1 * barycentric.x + emitter.edge2 * barycentric.y;
        const Vec3<F> normal = normalizeAnyLength(cross(emitter.edge1, emitter.edge2));
        const F distance = length(position - point);
        const Vec3<F> direction = (position - point) / distance;
        const F cosine = dot(normal, direction);
        const F clearance = clearanceOf(normal, abs(position), emitter.edge1, emitter.edge2);
        merge(light, light.isEmitter, {emitter.radiance, emitterPdf(emitter.density, distance, cosine)}, direction,
              position - normal * (clearance * signOf(cosine)));
    }
};

} // namespace raystage::kernel
