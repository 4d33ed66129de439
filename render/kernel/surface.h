#pragma once

#include "render/kernel/material.h"
#include "render/kernel/sampler.h"

namespace raystage::kernel {

template <class F>
struct Placement {
    Basis<F> linear;
    Vec3<F> translation;
};

struct Triangle {
    uint32_t a, b, c;
};

/// The triangles of one material slot of one placed mesh.
struct Part {
    Placement<float> toWorld;
    const Float3* positions;
    const Float3* normals; ///< may be null
    const Float2* uvs;     ///< may be null
    const Triangle* triangles;
    const Material* material;
    uint32_t triangleCount;
    uint32_t node;
};

inline constexpr uint32_t noPart = ~0u;

template <class F>
struct Hit {
    F distance;
    Vec2<F> barycentric; ///< the weights of the second and third corners
    UInt<F> part, triangle;
};

template <class T, class F>
KERNEL T interpolate(const T& a, const T& b, const T& c, Vec2<F> barycentric) {
    return a + (b - a) * barycentric.x + (c - a) * barycentric.y;
}

/// Whether a ray stops at a triangle that has holes. Partial coverage stops that share of the rays, by their `noise`.
/// Rays with no noise, which lay out and pick, stop at all but the nearly clear.
KERNEL bool stopsRay(const Part* parts, const Hit<float>& hit, uint32_t noise) {
    const Part& part = parts[hit.part];
    const auto [a, b, c] = part.triangles[hit.triangle];
    const Float2 uv = part.uvs ? interpolate(part.uvs[a], part.uvs[b], part.uvs[c], hit.barycentric) : Float2{};
    const float threshold = noise ? toUnit(hash(hash(noise + hit.part) ^ hit.triangle)) : 0.05f;
    return part.material->coverageAt(uv) > threshold;
}

/// How far off a triangle a ray must start or end to be clear of it, whatever the scene's scale. Rounding grows with
/// the size of the coordinates along the normal, and with the size of the triangle.
template <class F>
KERNEL F clearanceOf(Vec3<F> normal, Vec3<F> magnitudes, Vec3<F> edge1, Vec3<F> edge2) {
    return 0x1p-20f * dot(abs(normal), magnitudes) + 0x1p-21f * largest(abs(edge1) + abs(edge2));
}

/// A point that a ray has reached. Both normals are on the ray's side.
template <class F>
struct Surface {
    Vec3<F> position, geometricNormal, shadingNormal;
    F clearance;
    Mask<F> isFront;
    MaterialInputs<F> material;

    /// Where a ray in this direction starts.
    KERNEL Vec3<F> originToward(Vec3<F> direction) const {
        return position + geometricNormal * (clearance * signOf(dot(direction, geometricNormal)));
    }
};

template <class F>
struct Corners {
    Placement<F> toWorld;
    Vec3<F> position[3], normal[3];
    Vec2<F> uv[3];
};

KERNEL Corners<float> cornersOf(const Part& part, uint32_t triangle) {
    const auto [a, b, c] = part.triangles[triangle];
    const Float3* n = part.normals;
    const Float2* uv = part.uvs;
    return {part.toWorld,
            {part.positions[a], part.positions[b], part.positions[c]},
            {n ? n[a] : Float3{}, n ? n[b] : Float3{}, n ? n[c] : Float3{}},
            {uv ? uv[a] : Float2{}, uv ? uv[b] : Float2{}, uv ? uv[c] : Float2{}}};
}

/// Tilts `n` by a normal map. The tangents follow the triangle's UVs, so mirrored UVs need nothing special.
template <class F>
KERNEL Vec3<F> mapNormal(Vec3<F> n, Vec3<F> mapped, Vec3<F> edge1, Vec3<F> edge2, Vec2<F> uv1, Vec2<F> uv2) {
    const F determinant = uv1.x * uv2.y - uv2.x * uv1.y;
    const Vec3<F> dpdu = (edge1 * uv2.y - edge2 * uv1.y) * signOf(determinant);
    const Vec3<F> dpdv = (edge2 * uv1.x - edge1 * uv2.x) * signOf(determinant);
    const Vec3<F> tangent = normalizeAnyLength(dpdu - n * dot(n, dpdu));
    const Vec3<F> bitangent = cross(n, tangent);
    const Basis<F> frame{tangent, bitangent * signOf(dot(bitangent, dpdv)), n};
    return select(mapped.z > 0.0f && abs(determinant) > 0.0f, normalize(frame.toWorld(mapped)), n);
}

/// Bends a shading normal just enough that the mirror image of `wo` stays above the real surface. From the appendix
/// of Keller et al., "The Iray Light Transport Simulation and Rendering System".
template <class F>
KERNEL Vec3<F> keepReflectionAbove(Vec3<F> geometric, Vec3<F> shading, Vec3<F> wo) {
    const Vec3<F> mirrored = reflect(wo, shading);
    const F shortfall = min(0.9f * dot(wo, geometric), 0.01f) - dot(mirrored, geometric);
    return select(shortfall > 0.0f, normalize(wo + normalize(mirrored + geometric * shortfall)), shading);
}

/// `wo` points back along the ray.
template <class F>
KERNEL Surface<F> surfaceAt(const Part* parts, const Hit<F>& hit, Vec3<F> wo, Mask<F> active) {
    const Corners<F> corners = fetchLanes<Corners, F>(
        active, [&](int lane) { return cornersOf(parts[laneOf(hit.part, lane)], laneOf(hit.triangle, lane)); });
    const auto& [toWorld, p, n, uv] = corners;
    const Basis<F>& m = toWorld.linear;

    Surface<F> surface;
    const Vec2<F> uvHere = interpolate(uv[0], uv[1], uv[2], hit.barycentric);
    surface.material = fetchLanes<MaterialInputs, F>(
        active, [&](int lane) { return parts[laneOf(hit.part, lane)].material->inputsAt(laneOf(uvHere, lane)); });

    // Normals transform by the cofactors, and a mirroring placement turns them inside out.
    const Basis<F> cofactors{cross(m.y, m.z), cross(m.z, m.x), cross(m.x, m.y)};
    const Vec3<F> edge1 = m.toWorld(p[1] - p[0]), edge2 = m.toWorld(p[2] - p[0]);
    const Vec3<F> outward = normalizeAnyLength(cross(edge1, edge2)) * signOf(dot(m.x, cofactors.x));
    Vec3<F> smooth = normalizeAnyLength(cofactors.toWorld(interpolate(n[0], n[1], n[2], hit.barycentric)));
    smooth = select(dot(smooth, smooth) > 0.5f, smooth * signOf(dot(smooth, outward)), outward);
    if (any(surface.material.normal.z > 0.0f))
        smooth = mapNormal(smooth, surface.material.normal, edge1, edge2, uv[1] - uv[0], uv[2] - uv[0]);

    const F side = signOf(dot(outward, wo));
    surface.isFront = side > 0.0f;
    surface.geometricNormal = outward * side;
    surface.shadingNormal = keepReflectionAbove(surface.geometricNormal, smooth * side, wo);

    const Vec3<F> local = interpolate(p[0], p[1], p[2], hit.barycentric);
    surface.position = m.toWorld(local) + toWorld.translation;
    const Vec3<F> magnitudes = Basis<F>{abs(m.x), abs(m.y), abs(m.z)}.toWorld(abs(local)) + abs(toWorld.translation);
    surface.clearance = clearanceOf(outward, magnitudes, edge1, edge2);
    return surface;
}

} // namespace raystage::kernel
