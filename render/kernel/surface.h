#pragma once

#include "render/kernel/geometry.h"
#include "render/kernel/maps.h"

namespace raystage::kernel {

/// Bends a shading normal just enough that the mirror image of `wo` stays above the real surface, and returns where
/// it had to. From the appendix of Keller et al., "The Iray Light Transport Simulation and Rendering System".
template <class F>
KERNEL Mask<F> keepReflectionAbove(Vec3<F> geometric, Vec3<F>& shading, Vec3<F> wo) {
    const Vec3<F> mirrored = reflect(wo, shading);
    const F shortfall = min(0.9f * dot(wo, geometric), 0.01f) - dot(mirrored, geometric);
    shading = select(shortfall > 0.0f, normalize(wo + normalize(mirrored + geometric * shortfall)), shading);
    return shortfall > 0.0f;
}

/// A point that a ray has reached. The normals are on the ray's side. `Inputs` is BaseInputs or FullInputs.
template <class F, template <class> class Inputs>
struct Surface {
    Vec3<F> position, geometricNormal, shadingNormal;
    Vec3<F> coatNormal, tangent; ///< only with FullInputs
    F clearance, bulge;
    F crowding; ///< see `crowdingOnSphere`
    Mask<F> isFront, isBent;
    Inputs<F> material;

    /// Where a reflected ray starts. One that only the smooth surface can see starts from that surface, or a coarse
    /// mesh would shadow itself in steps.
    KERNEL Vec3<F> originAbove(Vec3<F> direction) const {
        return position +
               geometricNormal * select(dot(direction, geometricNormal) < 0.0f, clearance + bulge, clearance);
    }
    KERNEL Vec3<F> originBelow() const { return position - geometricNormal * clearance; }

    /// Whether the shading normal and the real one put a direction on the same side.
    KERNEL Mask<F> agreesOn(Vec3<F> local, Vec3<F> world) const { return local.z * dot(world, geometricNormal) > 0.0f; }

    /// As a ray from the side of `wo` finds it.
    KERNEL Surface turnedTo(Vec3<F> wo) const {
        const F side = signOf(dot(wo, geometricNormal));
        Surface turned = *this;
        turned.geometricNormal = geometricNormal * side;
        turned.shadingNormal = shadingNormal * side;
        turned.coatNormal = coatNormal * side;
        turned.isFront = side * select(isFront, F(1.0f), F(-1.0f)) > 0.0f;
        return turned;
    }

    KERNEL Surface bentFor(Vec3<F> wo) const {
        Surface bent = *this;
        bent.isBent = keepReflectionAbove(geometricNormal, bent.shadingNormal, wo);
        if constexpr (std::is_same_v<Inputs<F>, FullInputs<F>>)
            bent.isBent = keepReflectionAbove(geometricNormal, bent.coatNormal, wo) || bent.isBent;
        return bent;
    }
};

/// How a ray sees textures.
template <class F>
struct Beam {
    F width;        ///< in metres, where it arrives
    int mostProbes; ///< above 1, a slanted beam's long footprint is filtered too, and not left to further samples
};

template <class F>
KERNEL Footprint<F> footprintOf(const Geometry<F>& geometry, Vec3<F> direction, const Beam<F>& beam) {
    Vec3<F> first, second;
    geometry.findGradients(first, second);
    const F cosine = dot(direction, geometry.outward);
    const Basis<F> axes = basisAround(geometry.outward, direction);
    const F length = beam.mostProbes > 1 ? beam.width / max(abs(cosine), 1.0f / 64) : beam.width;
    return {geometry.barycentric, Vec2<F>{dot(first, axes.x), dot(second, axes.x)} * length,
            Vec2<F>{dot(first, axes.y), dot(second, axes.y)} * beam.width};
}

template <template <class> class Inputs, class F>
KERNEL Inputs<F> inputsAt(const Part* parts, const Ray<F>& ray, const Hit<F>& hit, const Geometry<F>& geometry,
                          const Beam<F>& beam, Mask<F> active) {
    Inputs<F> inputs = fetchLanes<Inputs, F>(
        active, [&](int lane) -> const Inputs<float>& { return parts[laneOf(hit.part, lane)].material->constant; });
    if constexpr (std::is_same_v<Inputs<F>, FullInputs<F>>)
        inputs.coverage = fetchNumbers<F>(active, [&](int lane) {
            const Part& part = parts[laneOf(hit.part, lane)];
            return part.material->alphaMap
                       ? mapsAt(part, laneOf(hit.triangle, lane), laneOf(geometry.barycentric, lane)).coverage()
                       : part.material->constant.coverage;
        });
    Mask<F> unread = geometry.mappedMaterial != 0u;
    if (!any(unread))
        return inputs;
    // One material at a time, so that its maps are the same in every lane.
    const Footprint<F> patch = footprintOf(geometry, ray.direction, beam);
    while (any(unread)) {
        const int lane = firstLane(unread);
        const Mask<F> isAlike = geometry.mappedMaterial == laneOf(geometry.mappedMaterial, lane);
        MapReader<F>(*parts[laneOf(hit.part, lane)].material, parts, hit, patch, beam.mostProbes, isAlike)
            .applyTo(inputs);
        unread = unread && !isAlike;
    }
    return inputs;
}

template <class F>
struct Tangent {
    Vec3<F> direction;
    F sign; ///< of the bitangent
};

KERNEL Tangent<float> tangentOf(const Part& part, uint32_t triangle, Float2 barycentric) {
    const UvMapping<float> mapping = mappingOf(part, triangle, part.material->tangentsFrom);
    const auto [a, b, c] = part.triangles[triangle];
    const float sign = mapping.isMirrored() ? -1 : 1;
    if (!part.tangents)
        return {mapping.tangentOf(part.positions[b] - part.positions[a], part.positions[c] - part.positions[a]), sign};
    const auto at = [&](std::size_t vertex) { return part.tangents[2 * vertex + mapping.isMirrored()]; };
    return {interpolate(at(a), at(b), at(c), barycentric), sign};
}

/// The frame that normal maps are in, around the smooth normal.
template <class F>
KERNEL Basis<F> tangentFrameOf(const Part* parts, const Hit<F>& hit, const Geometry<F>& geometry, Mask<F> active) {
    const Tangent<F> tangent = fetchLanes<Tangent, F>(active && !geometry.isSphere, [&](int lane) {
        return tangentOf(parts[laneOf(hit.part, lane)], laneOf(hit.triangle, lane), laneOf(hit.barycentric, lane));
    });
    Basis<F> frame = basisAround(geometry.smooth,
                                 select(geometry.isSphere, geometry.edge1, geometry.linear.toWorld(tangent.direction)));
    frame.y = frame.y * (signOf(tangent.sign) * geometry.handedness);
    return frame;
}

/// Its normals are not yet bent for the ray.
template <template <class> class Inputs, class F>
KERNEL Surface<F, Inputs> bareSurfaceAt(const Part* parts, const Ray<F>& ray, const Hit<F>& hit, const Beam<F>& beam,
                                        Mask<F> active) {
    constexpr bool isFull = std::is_same_v<Inputs<F>, FullInputs<F>>;
    const Geometry<F> geometry(parts, ray, hit, active);
    Surface<F, Inputs> surface{};
    Inputs<F>& material = surface.material = inputsAt<Inputs>(parts, ray, hit, geometry, beam, active);

    Vec3<F> normal = geometry.smooth;
    const Mask<F> isMapped = material.normal.z > 0.0f;
    Mask<F> needsFrame = isMapped;
    if constexpr (isFull)
        needsFrame = needsFrame || material.anisotropy > 0.0f;
    if (any(needsFrame)) {
        const Basis<F> frame = tangentFrameOf(parts, hit, geometry, needsFrame);
        normal = select(isMapped, normalize(frame.toWorld(material.normal)), normal);
        if constexpr (isFull)
            surface.tangent = frame.toWorld(sphericalDirection(F(1.0f), F(0.0f), material.anisotropyTurn));
    }
    if (const Mask<F> isBumped = abs(material.bump.x) + abs(material.bump.y) > 0.0f; any(isBumped)) {
        // Mikkelsen, "Bump Mapping Unparametrized Surfaces on the GPU".
        Vec3<F> first, second;
        geometry.findGradients(first, second);
        const Vec3<F> gradient = first * material.bump.x + second * material.bump.y;
        normal = select(isBumped, normalize(normal - gradient + normal * dot(normal, gradient)), normal);
    }

    surface.position = geometry.position;
    surface.clearance = geometry.clearance;
    surface.bulge = geometry.bulge;
    surface.isFront = geometry.side > 0.0f;
    surface.geometricNormal = geometry.outward * geometry.side;
    surface.shadingNormal = normal * geometry.side;
    surface.coatNormal = geometry.smooth * geometry.side;
    surface.crowding = geometry.crowding;
    return surface;
}

template <template <class> class Inputs, class F>
KERNEL Surface<F, Inputs> surfaceAt(const Part* parts, const Ray<F>& ray, const Hit<F>& hit, const Beam<F>& beam,
                                    Mask<F> active) {
    return bareSurfaceAt<Inputs>(parts, ray, hit, beam, active).bentFor(-ray.direction);
}

/// What is left of light after this distance inside a part: the law of Beer and Lambert.
template <class F>
KERNEL Vec3<F> transmittanceInside(const Part* parts, UInt<F> part, F distance, Mask<F> active) {
    const auto absorption =
        fetchLanes<Vec3, F>(active, [&](int lane) { return parts[laneOf(part, lane)].material->absorption; });
    return each(absorption, [&](F perMetre) { return select(active, exp(-perMetre * distance), F(1.0f)); });
}

} // namespace raystage::kernel
