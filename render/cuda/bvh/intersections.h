#pragma once

#include "render/cuda/bvh/bits.h"
#include "render/cuda/bvh/layout.h"

namespace raystage::kernel {

/// Kahan's a * b - c * d, which has the exact sign. No compiler can fuse it any further.
KERNEL float differenceOfProducts(float a, float b, float c, float d) {
    const float rounded = c * d;
    return ::fmaf(a, b, -rounded) + ::fmaf(-c, d, rounded);
}

/// A ray with NaN in it would pass every box test, and visit the whole scene.
KERNEL bool isTraceable(const Ray<float>& ray) {
    const float speed = average(abs(ray.direction));
    return speed > 0x1p-90f && speed + average(abs(ray.origin)) < infinity;
}

/// Takes a ray into the space of a placed sphere or tree. Distances along it stay the same.
KERNEL Ray<float> localRay(const Ray<float>& ray, const Basis<float>& inverseRows, Float3 translation) {
    return {inverseRows.toLocal(ray.origin - translation), inverseRows.toLocal(ray.direction)};
}

/// A ray, prepared for the boxes and triangles of one tree.
class BvhRay {
public:
    KERNEL explicit BvhRay(const Ray<float>& ray) : origin_(ray.origin) {
        const Float3 d = ray.direction, size = abs(d);
        const float longest = largest(size);
        // A ray along an axis is bent by far less than the boxes' margin, which keeps their distances finite.
        const float least = 0x1p-30f * longest;
        inverse_ = each(d, [least](float x) { return 1.0f / ::copysignf(greater(abs(x), least), x); });
        octant_ = uint32_t(inverse_.x > 0) | uint32_t(inverse_.y > 0) << 1 | uint32_t(inverse_.z > 0) << 2;
        mainAxis_ = size.x == longest ? 0 : size.y == longest ? 1 : 2;
        const Float3 turned = mainAxisLast(d);
        shear_.z = mainAxisLast(inverse_).z;
        shear_.x = -turned.x * shear_.z, shear_.y = -turned.y * shear_.z;
    }

    /// The slot that a bit of `meets` stands for.
    KERNEL uint32_t slotOf(uint32_t bit) const { return (bit - BvhNode::firstInnerBit) ^ octant_; }

    /// The mask of the node's primitives and inner children that the ray may meet. Nearer children have higher bits.
    KERNEL uint32_t meets(const BvhNode& node, float reach) const {
        const auto stepOf = [&](uint32_t axis) { return floatWithBits(byteOf(node.stepsAndInnerSlots, axis) << 23); };
        const Float3 step{stepOf(0), stepOf(1), stepOf(2)}, offset = node.origin - origin_;
        // Covers the rounding here and in `meetsTriangle`, both of which grow with the distance to the farthest corner.
        const Float3 farthest = abs(offset) + step * 256.0f;
        const float margin = 0x1p-20f * greater(greater(farthest.x, farthest.y), farthest.z);
        const Slabs x(offset.x, step.x, margin, inverse_.x), y(offset.y, step.y, margin, inverse_.y),
            z(offset.z, step.z, margin, inverse_.z);
        return meetsFour<0>(node, x, y, z, reach) | meetsFour<1>(node, x, y, z, reach);
    }

    /// The rows of a primitive in the order that `meetsTriangle` takes them.
    KERNEL BvhPrimitive turn(const BvhPrimitive& stored) const {
        return {{stored.rows[mainAxis_ == 2 ? 0 : mainAxis_ + 1], stored.rows[mainAxis_ == 0 ? 2 : mainAxis_ - 1],
                 stored.rows[mainAxis_]}};
    }

    /// Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection". A corner lands on the same point for every
    /// triangle that has it, as the fused operations are spelt out, and the side of each edge is then found exactly.
    KERNEL bool meetsTriangle(const BvhPrimitive& turned, float reach, Hit<float>& hit) const {
        const Float3 origin = mainAxisLast(origin_);
        const Float3 z = turned.rows[2].values - Float3::all(origin.z);
        const auto sheared = [z](Float3 across, float shear) -> Float3 {
            return {::fmaf(shear, z.x, across.x), ::fmaf(shear, z.y, across.y), ::fmaf(shear, z.z, across.z)};
        };
        const Float3 x = sheared(turned.rows[0].values - Float3::all(origin.x), shear_.x);
        const Float3 y = sheared(turned.rows[1].values - Float3::all(origin.y), shear_.y);
        const Float3 areas{differenceOfProducts(x.y, y.z, y.y, x.z), differenceOfProducts(x.z, y.x, y.z, x.x),
                           differenceOfProducts(x.x, y.y, y.x, x.y)};
        if (lesser(lesser(areas.x, areas.y), areas.z) < 0 && greater(greater(areas.x, areas.y), areas.z) > 0)
            return false;
        const Float3 weights = areas / (areas.x + areas.y + areas.z); // NaN if the triangle is seen edge on
        hit.distance = dot(weights, z) * shear_.z;
        hit.barycentric = {weights.y, weights.z};
        return hit.distance >= 0 && hit.distance <= reach && hit.distance < infinity;
    }

private:
    /// The distances to a node's grid lines across one axis.
    struct Slabs {
        /// A byte that is put into the middle of this float adds itself to it. That is faster than a conversion.
        static constexpr float bias = 0x1p15f;
        static constexpr uint32_t biasBits = 0x47000000;

        KERNEL Slabs(float offset, float step, float margin, float inverse) : perStep(step * inverse) {
            const float start = offset * inverse - bias * perStep;
            const float slack = (margin + 0x1p-7f * step) * abs(inverse); // the bias rounds away part of a step
            entry = start - slack, exit = start + slack;
        }
        KERNEL float at(uint32_t lines, uint32_t slot, float start) const {
            return floatWithBits(withSecondByte(biasBits, lines, slot)) * perStep + start;
        }

        float perStep, entry, exit;
    };

    template <int Half>
    KERNEL uint32_t meetsFour(const BvhNode& node, const Slabs& x, const Slabs& y, const Slabs& z, float reach) const {
        const auto lines = [&](int axis, bool isHigh) {
            return select(isHigh, node.high[axis][Half], node.low[axis][Half]);
        };
        const uint32_t first[]{lines(0, inverse_.x < 0), lines(1, inverse_.y < 0), lines(2, inverse_.z < 0)};
        const uint32_t last[]{lines(0, inverse_.x > 0), lines(1, inverse_.y > 0), lines(2, inverse_.z > 0)};

        const uint32_t contents = node.contents[Half];
        const uint32_t areInner = (contents >> 3 & contents >> 4) & 0x01010101; // their bits start at 24 or above
        const uint32_t starts = (contents ^ areInner * octant_) & 0x1f1f1f1f, bits = contents >> 5 & 0x07070707;
        const auto maskOf = [&](uint32_t slot) {
            const float entry = greater(greater(x.at(first[0], slot, x.entry), y.at(first[1], slot, y.entry)),
                                        greater(z.at(first[2], slot, z.entry), 0.0f));
            const float exit = lesser(lesser(x.at(last[0], slot, x.exit), y.at(last[1], slot, y.exit)),
                                      lesser(z.at(last[2], slot, z.exit), reach));
            return entry <= exit ? byteOf(bits, slot) << byteOf(starts, slot) : 0;
        };
        return maskOf(0) | maskOf(1) | maskOf(2) | maskOf(3);
    }

    KERNEL Float3 mainAxisLast(Float3 v) const {
        return select(mainAxis_ == 0, Float3{v.y, v.z, v.x}, select(mainAxis_ == 1, Float3{v.z, v.x, v.y}, v));
    }

    Float3 origin_, inverse_, shear_;
    uint32_t octant_, mainAxis_;
};

} // namespace raystage::kernel
