#pragma once

#include "render/kernel/lamp.h"
#include "render/kernel/light_zones.h"
#include "render/kernel/sampler.h"
#include "render/kernel/surface.h"

namespace raystage::kernel {

/// A triangle or a sphere that gives light, in world space.
struct Emitter {
    Float3 origin;
    Basis<float> axes; ///< a sphere's three, or a triangle's two edges
    const Part* part;
    uint32_t triangle, place;
    /// The emitter across from it in a closed solid. Without one, `outward` is zero.
    uint32_t opposite;
    Float3 outward;
    float area;

    KERNEL bool faces(Float3 point) const { return dot(point - origin, outward) > 0; }
};

template <class F>
struct LightSample {
    Incoming<F> incoming; ///< with the density that it would have without `boost`
    F boost;
    F detour;      ///< what the density is multiplied by as well, where a sample may go to the opposite face
    UInt<F> place; ///< that a bounced ray would find in this direction
    Vec3<F> direction;
    Vec3<F> end; ///< of the shadow ray, unless the light is distant
    Mask<F> isDistant, isEmitter;

    KERNEL F density() const { return incoming.pdf * boost * detour; }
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

template <class F>
KERNEL Vec3<F> sampleSphere(Vec2<F> u) {
    const F z = 1.0f - 2.0f * u.x;
    return sphericalDirection(safeSqrt(1.0f - square(z)), z, u.y);
}

struct Lights {
    Zones zones; ///< has none if there is no light
    Environment environment;
    Distribution choice;    ///< over the upper half of the places
    const uint32_t* chosen; ///< for each entry of `choice`: a lamp, or `lampCount` and an emitter
    const Lamp<float>* lamps;
    const LampBall* lampBalls;
    uint32_t lampCount, lampBallCount;
    const Emitter* emitters;
    const uint32_t* emitterPlaces;         ///< of each triangle of the parts that are aimed at
    const uint32_t* firstEmitters;         ///< for each part, where its triangles begin in `emitterPlaces`
    uint32_t emitterPlaceCount, partCount; ///< for copying those two

    KERNEL bool empty() const { return !zones.all; }

    /// Picks one light and a direction to it. Inactive lanes get no radiance.
    template <class F>
    KERNEL LightSample<F> sample(UInt<F> zone, Vec3<F> point, Vec2<UInt<F>> bits, Mask<F> active) const {
        const PickedPlace<F> picked = zones.pick<F>(zone, bits.x, active);
        LightSample<F> light = sampleAt(picked.place, toUnit(bits.y), point, active);
        light.boost = picked.boost;
        return light;
    }

    template <class F>
    KERNEL LightSample<F> sampleAt(UInt<F> place, F v, Vec3<F> point, Mask<F> active) const {
        const Mask<F> isLocal = active && place > placesPerHalf - 1;
        LightSample<F> light{.boost = 1.0f, .detour = 1.0f, .place = place, .isDistant = active && !isLocal};
        if (any(light.isDistant)) {
            const Vec2<F> uv = environment.sample(place, v, light.isDistant);
            light.incoming = environment.at(uv, light.isDistant);
            light.direction = environment.directionAt(uv);
            light.place = select(isLocal, place, environment.placeAt(uv, light.isDistant));
        }
        if (!any(isLocal))
            return light;
        Choice<F> picked = choice.at<F>(place - placesPerHalf, isLocal);
        picked.index = fetchWords<F>(isLocal, [&](int lane) { return chosen[laneOf(picked.index, lane)]; });
        const Vec2<F> u{picked.remainder, v};
        light.isEmitter = isLocal && picked.index + 1u > lampCount;
        if (const Mask<F> isLamp = isLocal && !light.isEmitter; any(isLamp))
            sampleLamps(light, point, picked.index, u, isLamp);
        if (any(light.isEmitter))
            sampleEmitters(light, point, preferFacing(light, point, picked.index - lampCount), u);
        return light;
    }

    /// For hits of materials that are aimed at.
    template <class F>
    KERNEL UInt<F> placeOf(const Part* parts, const Hit<F>& hit, Mask<F> active) const {
        return fetchWords<F>(active, [&](int lane) {
            const uint32_t part = laneOf(hit.part, lane);
            return emitterPlaces[firstEmitters[part] + (parts[part].isSphere() ? 0 : laneOf(hit.triangle, lane))];
        });
    }

private:
    template <class F>
    struct EmitterShape {
        Placement<F> toWorld;
        F density;
        UInt<F> isSphere, isMapped;
        Vec3<F> radiance;
    };

    template <class F>
    struct Detour {
        UInt<F> emitter, place;
        F factor;
    };

    /// Half of a bulb is hidden by the other half. Where just one of two opposite faces is turned to the point, a pick
    /// of either stands for half of both, and nearly always goes to that one.
    template <class F>
    KERNEL UInt<F> preferFacing(LightSample<F>& light, Vec3<F> point, UInt<F> index) const {
        const UInt<F> random = hash(light.place);
        const auto taken = fetchLanes<Detour, F>(light.isEmitter, [&](int lane) -> Detour<float> {
            const Emitter &picked = emitters[laneOf(index, lane)], &other = emitters[picked.opposite];
            const Float3 at{laneOf(point.x, lane), laneOf(point.y, lane), laneOf(point.z, lane)};
            const bool isFacing = picked.faces(at);
            if (isFacing == other.faces(at))
                return {laneOf(index, lane), picked.place, 1};
            constexpr float doubt = 1.0f / 32;
            const bool takesHidden = toUnit(laneOf(random, lane)) < doubt;
            const uint32_t emitter = isFacing == takesHidden ? picked.opposite : laneOf(index, lane);
            return {emitter, emitters[emitter].place,
                    2 * (takesHidden ? doubt : 1 - doubt) * picked.area / emitters[emitter].area};
        });
        light.place = select(light.isEmitter, taken.place, light.place);
        light.detour = select(light.isEmitter, taken.factor, light.detour);
        return taken.emitter;
    }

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
        const auto [toWorld, meanDensity, sphereFlag, mapFlag, constant] =
            fetchLanes<EmitterShape, F>(light.isEmitter, [&](int lane) {
                const Emitter& emitter = emitters[laneOf(index, lane)];
                const Material& material = *emitter.part->material;
                return EmitterShape<float>{{emitter.axes, emitter.origin},
                                           material.constant.emitterDensity,
                                           emitter.part->isSphere(),
                                           material.emissionMap || material.alphaMap,
                                           material.constant.emission * material.constant.coverage};
            });
        const Basis<F>& axes = toWorld.linear;
        Vec2<F> barycentric = sampleTriangle(u);
        Vec3<F> local{barycentric.x, barycentric.y, 0.0f}, normal = cross(axes.x, axes.y);
        F density = meanDensity, margin = 1.0f;
        if (const Mask<F> isSphere = sphereFlag != 0u; any(isSphere)) {
            const Vec3<F> unit = sampleSphere(u);
            const Vec2<F> uv = sphereUv(unit);
            barycentric = {select(isSphere, uv.x, barycentric.x), select(isSphere, uv.y, barycentric.y)};
            local = select(isSphere, unit, local);
            normal = select(isSphere, cofactorsOf(axes).toWorld(unit), normal);
            density = select(isSphere, density * crowdingOnSphere(axes, unit), density);
            margin = select(isSphere, F(2 * pi), margin);
        }
        const Vec3<F> mapped = fetchLanes<Vec3, F>(mapFlag != 0u, [&](int lane) {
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
        merge(light, light.isEmitter, {select(mapFlag != 0u, mapped, constant), emitterPdf(density, distance, cosine)},
              direction, position - normal * (clearance * signOf(cosine)));
    }
};

} // namespace raystage::kernel
