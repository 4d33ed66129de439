#pragma once

#include "render/kernel/material.h"

namespace raystage::kernel {

template <class F>
struct Placement {
    Basis<F> linear;
    Vec3<F> translation;
};

struct Triangle {
    uint32_t a, b, c;
};

template <class F>
struct Rgba {
    Vec3<F> color;
    F alpha;
};

/// The triangles of one material slot of one placed mesh, or else a placed unit sphere.
struct Part {
    Placement<float> toWorld;
    const Triangle* triangles; ///< null for a sphere
    const Float3* positions;
    const Material* material;
    // Each of these may be null.
    const Float3* normals;
    const Float2 *uvs, *secondUvs;
    const Rgba<float>* colors;
    const Float3* tangents; ///< two for each vertex: of triangles whose UVs run anticlockwise, and of mirrored ones
    uint32_t triangleCount;

    KERNEL bool isSphere() const { return !triangles; }
};

inline constexpr uint32_t noPart = ~0u;

template <class F>
struct Hit {
    F distance;
    Vec2<F> barycentric; ///< the weights of the second and third corners; on a sphere, its UVs stand in for them
    UInt<F> part, triangle;
};

template <class F>
KERNEL Vec2<F> sphereUv(Vec3<F> unit) {
    const F turn = atan2(unit.y, unit.x) * (0.5f * invPi);
    return {turn - floor(turn), atan2(sqrt(square(unit.x) + square(unit.y)), -unit.z) * invPi};
}

/// A triangle's texture coordinates, as a function of its barycentric ones.
template <class F>
struct UvMapping {
    Vec2<F> origin, edge1, edge2;

    KERNEL Vec2<F> along(Vec2<F> step) const { return edge1 * step.x + edge2 * step.y; }
    KERNEL bool isMirrored() const { return edge1.x * edge2.y < edge2.x * edge1.y; }
    /// The direction in which U grows, given the triangle's edges.
    KERNEL Float3 tangentOf(Float3 side1, Float3 side2) const {
        return (side1 * edge2.y - side2 * edge1.y) * (isMirrored() ? -1.0f : 1.0f);
    }
};

/// Projects along the axis that the triangle faces most, so that each side of a box shows the image upright.
KERNEL UvMapping<float> boxMapping(const Part& part, Triangle corners) {
    const Basis<float>& m = part.toWorld.linear;
    const Float3 metres{length(m.x), length(m.y), length(m.z)};
    const Float3 a = part.positions[corners.a] * metres;
    const Float3 edge1 = part.positions[corners.b] * metres - a, edge2 = part.positions[corners.c] * metres - a;
    const Float3 n = cross(edge1, edge2), size = abs(n);
    const auto project = [&](Float3 p) -> Float2 {
        if (size.z >= size.x && size.z >= size.y)
            return {p.x * signOf(n.z), p.y};
        return {size.x > size.y ? p.y * signOf(n.x) : -p.x * signOf(n.y), p.z};
    };
    return {project(a), project(edge1), project(edge2)};
}

/// The UVs that stand for a set, or null if the box projection does.
KERNEL const Float2* uvsOf(const Part& part, CoordinateSet set) {
    if (set == CoordinateSet::Box)
        return nullptr;
    return set == CoordinateSet::SecondUv && part.secondUvs ? part.secondUvs : part.uvs;
}

KERNEL UvMapping<float> mappingOf(const Part& part, uint32_t triangle, CoordinateSet set) {
    if (part.isSphere())
        return {{0, 0}, {1, 0}, {0, 1}};
    const Triangle corners = part.triangles[triangle];
    const Float2* uvs = uvsOf(part, set);
    if (!uvs)
        return boxMapping(part, corners);
    return {uvs[corners.a], uvs[corners.b] - uvs[corners.a], uvs[corners.c] - uvs[corners.a]};
}

} // namespace raystage::kernel
