#pragma once

#include "render/kernel/cone.h"
#include "render/kernel/environment.h"

// Point, spot, sun and area lights. They are not geometry: they block nothing, and the camera does not see them.
namespace raystage::kernel {

inline constexpr uint32_t sphereLamp = 0, sunLamp = 1, rectangleLamp = 2, discLamp = 3;

template <class F>
struct Lamp {
    UInt<F> shape;
    Vec3<F> position;
    Basis<F> axes;    ///< it shines down -Z; a flat one's X and Y are half its size
    Vec3<F> strength; ///< the intensity of a sphere, the irradiance of a sun, the radiance of a flat lamp
    F radius;         ///< of a sphere; for a sun, the sine of its angular radius
    F cosSpot;        ///< of the cone's half angle
    F spotSharpness;  ///< one over the range of cosines in which the cone fades
    F probability;    ///< its share of the places of lamps and emitters
};

/// The directions in which a sphere or a sun is seen from a point.
template <class F>
struct LampCone {
    Cone<F> directions;
    F distance; ///< to the centre; 1 for a sun
    F sin2;

    KERNEL LampCone(const Lamp<F>& lamp, Vec3<F> point) {
        const Vec3<F> toCentre = select(lamp.shape == sunLamp, lamp.axes.z, lamp.position - point);
        distance = max(length(toCentre), 1e-12f);
        // A light with no size is a very narrow cone rather than a special case.
        sin2 = clamp(square(lamp.radius / distance), 1e-12f, 1);
        directions = Cone<F>::withSquaredSine(toCentre / distance, sin2);
    }

    /// How far a ray inside the cone goes to reach the lamp.
    KERNEL F distanceAlong(const Lamp<F>& lamp, F cosTheta, F sin2Theta) const {
        return select(lamp.shape == sunLamp, F(infinity), distance * (cosTheta - safeSqrt(sin2 - sin2Theta)));
    }

    KERNEL Incoming<F> from(const Lamp<F>& lamp, Vec3<F> direction) const {
        const F mask = smoothstep((dot(direction, lamp.axes.z) - lamp.cosSpot) * lamp.spotSharpness);
        return {lamp.strength * (mask / (pi * sin2 * square(distance))), lamp.probability / directions.solidAngle()};
    }
};

template <class F>
KERNEL F areaOfFlat(const Lamp<F>& lamp) {
    return select(lamp.shape == discLamp, F(pi), F(4.0f)) * length(lamp.axes.x) * length(lamp.axes.y);
}

template <class F>
KERNEL Incoming<F> fromFlat(const Lamp<F>& lamp, Vec3<F> direction, F distance) {
    const F cosine = dot(direction, lamp.axes.z);
    return {select(cosine > 0.0f, lamp.strength, Vec3<F>::all(0.0f)),
            lamp.probability * square(distance) / max(areaOfFlat(lamp) * cosine, tiny)};
}

/// Picks a direction to the lamp, and gives the distance to it, which for a sun is infinite.
template <class F>
KERNEL Incoming<F> sampleLamp(const Lamp<F>& lamp, Vec3<F> point, Vec2<F> u, Vec3<F>& direction, F& distance) {
    const LampCone<F> cone(lamp, point);
    direction = cone.directions.sample(u);
    const F drop = u.x * cone.directions.oneMinusCos;
    distance = cone.distanceAlong(lamp, 1.0f - drop, drop * (2.0f - drop));
    const Incoming<F> round = cone.from(lamp, direction);

    const Mask<F> isFlat = lamp.shape > sunLamp;
    if (!any(isFlat))
        return round;
    const Vec3<F> onLamp = select(lamp.shape == discLamp, sphericalDirection(sqrt(u.x), F(0.0f), u.y),
                                  Vec3<F>{2.0f * u.x - 1.0f, 2.0f * u.y - 1.0f, 0.0f});
    const Vec3<F> toPoint = lamp.position - point + lamp.axes.toWorld(onLamp);
    distance = select(isFlat, length(toPoint), distance);
    direction = select(isFlat, normalize(toPoint), direction);
    const Incoming<F> flat = fromFlat(lamp, direction, distance);
    return {select(isFlat, flat.radiance, round.radiance), select(isFlat, flat.pdf, round.pdf)};
}

/// A node of the tree that rays search for lamps. The nodes under it follow it.
struct LampBall {
    static constexpr uint32_t noLamp = ~0u;

    Float3 centre;
    float radius; ///< infinite for a sun
    uint32_t end; ///< of the nodes under it
    uint32_t lamp, place;

    template <class F>
    KERNEL Mask<F> mayMeet(const Ray<F>& ray, F reach) const {
        const Vec3<F> toCentre = spread<F>(centre) - ray.origin;
        const Vec3<F> gap = toCentre - ray.direction * min(max(dot(toCentre, ray.direction), 0.0f), reach);
        return dot(gap, gap) <= square(radius) + 1e-10f * dot(toCentre, toCentre);
    }
};

/// Which rays meet the lamp within `reach`, and what they get from it.
template <class F>
KERNEL Mask<F> meetLamp(const Lamp<float>& one, Vec3<F> origin, Vec3<F> direction, F reach, Incoming<F>& incoming,
                        F& distance) {
    const Lamp<F> lamp{
        one.shape,   spread<F>(one.position), spreadAxes<F>(one.axes), spread<F>(one.strength), one.radius,
        one.cosSpot, one.spotSharpness,       one.probability};
    if (one.shape > sunLamp) {
        distance = dot(lamp.position - origin, lamp.axes.z) / dot(direction, lamp.axes.z);
        const Vec3<F> local = lamp.axes.toLocal(origin + direction * distance - lamp.position);
        const F x2 = square(local.x / dot(one.axes.x, one.axes.x)), y2 = square(local.y / dot(one.axes.y, one.axes.y));
        incoming = fromFlat(lamp, direction, distance);
        // A lamp that lies in a wall counts as in front of it, as it does for shadow rays.
        return distance > 0.0f && distance * 0.9999f <= reach &&
               (one.shape == discLamp ? x2 + y2 : max(x2, y2)) <= 1.0f;
    }
    const LampCone<F> cone(lamp, origin);
    const Vec3<F> across = cross(direction, cone.directions.axis);
    const F cosTheta = dot(direction, cone.directions.axis), sin2Theta = dot(across, across);
    const Mask<F> isInside = cosTheta > 0.0f && sin2Theta <= cone.sin2;
    if (!any(isInside))
        return isInside;
    incoming = cone.from(lamp, direction);
    distance = cone.distanceAlong(lamp, cosTheta, sin2Theta);
    return isInside && distance <= reach;
}

} // namespace raystage::kernel
