#pragma once

#include "render/kernel/part.h"

namespace raystage::kernel {

/// How far off a triangle a ray must start or end to be clear of it, whatever the scene's scale. Rounding grows with
/// the size of the coordinates along the normal, and with the size of the triangle.
template <class F>
KERNEL F clearanceOf(Vec3<F> normal, Vec3<F> magnitudes, Vec3<F> edge1, Vec3<F> edge2) {
    return 0x1p-20f * dot(abs(normal), magnitudes) + 0x1p-21f * largest(abs(edge1) + abs(edge2));
}

/// The matrix that takes normals and areas along with a placement. One that mirrors turns them inside out.
template <class F>
KERNEL Basis<F> cofactorsOf(const Basis<F>& m) {
    return {cross(m.y, m.z), cross(m.z, m.x), cross(m.x, m.y)};
}

/// Light samples are even over the unit sphere. This is how much denser that makes them at one point of an ellipsoid
/// than on the ball of the same volume.
template <class F>
KERNEL F crowdingOnSphere(const Basis<F>& m, Vec3<F> unit) {
    const F size = max(max(length(m.x), length(m.y)), length(m.z));
    const Basis<F> cofactors = cofactorsOf(Basis<F>{m.x / size, m.y / size, m.z / size});
    return power(abs(dot(m.x / size, cofactors.x)), F(2.0f / 3)) / length(cofactors.toWorld(unit));
}

template <class F>
struct Corners {
    Placement<F> toWorld;
    Vec3<F> position[3], normal[3];
    UInt<F> isSphere, mappedMaterial;
};

KERNEL Corners<float> cornersOf(const Part& part, uint32_t triangle) {
    const uint32_t mappedMaterial = part.material->mapCount > 0 ? part.material->number : 0;
    if (part.isSphere())
        return {part.toWorld, {}, {}, true, mappedMaterial};
    const auto [a, b, c] = part.triangles[triangle];
    const Float3* n = part.normals;
    return {part.toWorld,
            {part.positions[a], part.positions[b], part.positions[c]},
            {n ? n[a] : Float3{}, n ? n[b] : Float3{}, n ? n[c] : Float3{}},
            false,
            mappedMaterial};
}

/// The shape of a part around a point that a ray has hit, in world space.
template <class F>
struct Geometry {
    Basis<F> linear;
    Vec2<F> barycentric;
    Vec3<F> position;
    Vec3<F> edge1, edge2;    ///< the position's derivatives by the barycentric coordinates
    Vec3<F> outward, smooth; ///< the true normal, and the interpolated one on its side
    F handedness;            ///< -1 if the placement mirrors
    F side;                  ///< -1 if the ray came from the inside
    F clearance;
    F bulge;    ///< how far the smooth surface stands out from the flat one, on the ray's side
    F crowding; ///< see `crowdingOnSphere`; 1 on a triangle
    Mask<F> isSphere;
    UInt<F> mappedMaterial; ///< the number of its material, or 0 if that has no maps

    KERNEL Geometry(const Part* parts, const Ray<F>& ray, const Hit<F>& hit, Mask<F> active) {
        const Corners<F> corners = fetchLanes<Corners, F>(
            active, [&](int lane) { return cornersOf(parts[laneOf(hit.part, lane)], laneOf(hit.triangle, lane)); });
        const auto &p = corners.position, &n = corners.normal;
        const Basis<F>& m = linear = corners.toWorld.linear;
        const Basis<F> cofactors = cofactorsOf(m);
        handedness = signOf(dot(m.x, cofactors.x));
        isSphere = corners.isSphere != 0u;
        mappedMaterial = corners.mappedMaterial;

        barycentric = hit.barycentric;
        crowding = 1.0f;
        Vec3<F> local = interpolate(p[0], p[1], p[2], barycentric), normal = interpolate(n[0], n[1], n[2], barycentric);
        edge1 = p[1] - p[0], edge2 = p[2] - p[0];
        if (any(isSphere)) {
            const Vec3<F> offset = ray.origin - corners.toWorld.translation + ray.direction * hit.distance;
            moveOntoSphere(normalizeAnyLength(cofactors.toLocal(offset)) * handedness, local, normal);
        }
        edge1 = m.toWorld(edge1), edge2 = m.toWorld(edge2);
        position = m.toWorld(local) + corners.toWorld.translation;

        outward = normalizeAnyLength(cross(edge1, edge2)) * handedness;
        normal = normalizeAnyLength(cofactors.toWorld(normal)) * handedness;
        const F agreement = signOf(dot(normal, outward));
        smooth = select(dot(normal, normal) > 0.5f, normal * agreement, outward);
        side = -signOf(dot(outward, ray.direction));

        const Vec3<F> magnitudes =
            Basis<F>{abs(m.x), abs(m.y), abs(m.z)}.toWorld(abs(local)) + abs(corners.toWorld.translation);
        clearance = clearanceOf(outward, magnitudes, edge1, edge2);

        // Hanika, "Hacking the Shadow Terminator": lift the point to each corner's tangent plane, and blend.
        const auto lift = [&](int corner) {
            const Vec3<F> up = n[corner] * (agreement * side);
            return up * max(dot(p[corner] - local, up), 0.0f);
        };
        bulge = max(dot(m.toWorld(interpolate(lift(0), lift(1), lift(2), barycentric)), outward) * side, 0.0f);
    }

    /// The gradients of the two barycentric coordinates along the surface.
    KERNEL void findGradients(Vec3<F>& first, Vec3<F>& second) const {
        const Vec3<F> normal = outward / dot(cross(edge1, edge2), outward);
        first = cross(edge2, normal), second = cross(normal, edge1);
    }

private:
    KERNEL void moveOntoSphere(Vec3<F> unit, Vec3<F>& local, Vec3<F>& normal) {
        unit.x = select(abs(unit.x) + abs(unit.y) < 1e-6f, F(1e-6f), unit.x); // the poles have no tangents
        const Vec2<F> uv = sphereUv(unit);
        const Vec3<F> east{-unit.y, unit.x, 0.0f};
        barycentric = {select(isSphere, uv.x, barycentric.x), select(isSphere, uv.y, barycentric.y)};
        edge1 = select(isSphere, east * (2 * pi), edge1);
        edge2 = select(isSphere, cross(unit, normalize(east)) * pi, edge2);
        local = select(isSphere, unit, local);
        normal = select(isSphere, unit, normal);
        crowding = select(isSphere, crowdingOnSphere(linear, unit), crowding);
    }
};

} // namespace raystage::kernel
