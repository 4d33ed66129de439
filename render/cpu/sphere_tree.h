#pragma once

#include "render/kernel/chord.h"
#include "render/kernel/part.h"

#include <span>

namespace raystage::kernel {

/// A box around spheres, with the nodes under it after it; or one sphere.
struct SphereNode {
    Float3 low, high; ///< of a sphere, its centre, and its radius three times
    uint32_t end;     ///< of the nodes under it
    uint32_t part;    ///< `noPart` for a box
};

/// Takes a whole batch through the tree at once, which for a few hundred spheres is several times faster than Embree.
/// Calls meet(lanes, distance, part) for each sphere that rays meet within `reach`. That may lower `reach` and
/// `active`.
template <class F, class Meet>
KERNEL void traceSpheres(std::span<const SphereNode> nodes, const Ray<F>& ray, const F& reach, const Mask<F>& active,
                         Meet meet) {
    const Vec3<F> inverse = each(ray.direction, [](F x) { return signOf(x) / max(abs(x), 1e-18f); });
    for (uint32_t index = 0; index < nodes.size() && any(active);) {
        const SphereNode& node = nodes[index++];
        if (node.part != noPart) {
            const Chord<F> chord({ray.origin - spread<F>(node.low), ray.direction}, node.high.x);
            if (!any(active && chord.exists()))
                continue;
            const F half = chord.half(), distance = chord.middle + select(chord.middle < half, half, -half);
            meet(active && chord.exists() && distance >= 0.0f && distance <= reach, distance, node.part);
            continue;
        }
        const Vec3<F> a = (spread<F>(node.low) - ray.origin) * inverse,
                      b = (spread<F>(node.high) - ray.origin) * inverse;
        const F enters = max(max(min(a.x, b.x), min(a.y, b.y)), max(min(a.z, b.z), 0.0f));
        const F leaves = min(min(max(a.x, b.x), max(a.y, b.y)), min(max(a.z, b.z), reach));
        if (!any(active && enters <= leaves * 1.000001f))
            index = node.end;
    }
}

} // namespace raystage::kernel
