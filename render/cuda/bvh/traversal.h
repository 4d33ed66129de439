#pragma once

#include "render/cuda/bvh/intersections.h"
#include "render/kernel/maps.h"
#include "render/kernel/path.h"

namespace raystage::kernel {

/// Is told of each step of a walk, so that another type can count them.
struct NoTally {
    KERNEL void node(uint32_t /*stackSize*/) const {}
    KERNEL void triangle() const {}
    KERNEL void placed() const {}
};

/// One ray's way through the top tree and the trees that it places.
template <bool HasHoles, bool TakesAnyHit, class Tally>
class BvhWalk {
public:
    /// What is left to visit of one node: its inner children, with its inner slots in the low byte, or its primitives.
    struct alignas(8) Group {
        uint32_t first, bits;

        KERNEL bool hasNodes() const { return bits >> BvhNode::firstInnerBit != 0; }
    };
    /// Each level leaves at most one group of nodes, and a tree's last level none. Entering a tree leaves primitives.
    using Stack = Group[2 * deepestBvh];

    /// The stack is kept apart, as indexing a member would move all the others out of a GPU's registers.
    KERNEL BvhWalk(const BvhData& bvh, const Part* parts, const Ray<float>& ray, float reach, uint32_t noise,
                   Stack& stack, Tally tally)
        : bvh_(bvh), parts_(parts), world_(ray), noise_(noise), stack_(stack), tally_(tally), ray_(ray),
          hit_{reach, {}, noPart, 0}, next_{bvh.root, onlyChild} {}

    KERNEL Hit<float> hit() const { return hit_; }

    /// Visits a node and its primitives. Returns false when the walk is over.
    KERNEL bool step() {
        Group primitives = next_;
        if (next_.hasNodes())
            primitives = openNearestNode();
        else
            next_.bits = 0;
        while (primitives.bits != 0) {
            visitOneOf(primitives);
            if (TakesAnyHit && hit_.part != noPart)
                return false;
        }
        return next_.hasNodes() || pop();
    }

private:
    static constexpr uint32_t onlyChild = 1u << 31, inTopTree = ~0u;

    static KERNEL uint32_t takeHighestBit(Group& group) {
        const uint32_t bit = highestBit(group.bits);
        group.bits ^= 1u << bit;
        return bit;
    }

    KERNEL Group openNearestNode() {
        const uint32_t slot = ray_.slotOf(takeHighestBit(next_));
        const BvhNode node = bvh_.nodes[next_.first + countBits(next_.bits & ((1u << slot) - 1))];
        if (next_.hasNodes())
            stack_[size_++] = next_;
        tally_.node(size_);
        constexpr uint32_t primitiveBits = (1u << BvhNode::firstInnerBit) - 1;
        const uint32_t met = ray_.meets(node, hit_.distance);
        next_ = {node.firstChild, (met & ~primitiveBits) | byteOf(node.stepsAndInnerSlots, 3)};
        return {node.firstPrimitive, met & primitiveBits};
    }

    KERNEL bool pop() {
        if (size_ == 0)
            return false;
        if (size_ == sizeOnEntry_)
            ray_ = BvhRay(world_), sizeOnEntry_ = inTopTree, firstPart_ = 0;
        next_ = stack_[--size_];
        return true;
    }

    KERNEL void visitOneOf(Group& primitives) {
        const BvhPrimitive& stored = bvh_.primitives[primitives.first + takeHighestBit(primitives)];
        const BvhPrimitive turned = ray_.turn(stored);
        if (!turned.has(BvhPrimitive::placed)) {
            visitTriangle(turned, stored);
            return;
        }
        tally_.placed();
        const BvhPrimitive placed = stored;
        const Ray<float> local = localRay(world_, placed, parts_[placed.part()].toWorld.translation);
        if (placed.has(BvhPrimitive::sphere))
            visitSphere(placed, local);
        else if (isTraceable(local))
            enter(placed, local, primitives);
    }

    KERNEL void visitTriangle(const BvhPrimitive& turned, const BvhPrimitive& stored) {
        tally_.triangle();
        Hit<float> hit;
        if (!ray_.meetsTriangle(turned, hit_.distance, hit))
            return;
        hit.part = firstPart_ + stored.part(), hit.triangle = stored.index();
        if (!HasHoles || !stored.has(BvhPrimitive::holes) || stopsRay(parts_, hit, noise_))
            hit_ = hit;
    }

    KERNEL void visitSphere(const BvhPrimitive& sphere, const Ray<float>& local) {
        const Chord chord(local);
        for (uint32_t face = 0; face < 2; ++face) {
            const float along = face == 0 ? -chord.half : chord.half, distance = chord.middle + along;
            const auto stops = [&] { // the two faces stop rays independently
                const Float2 uv = sphereUv(normalize(chord.nearest + local.direction * along));
                return stopsRay(parts_, {distance, uv, sphere.part(), face}, noise_);
            };
            const bool isInReach = distance >= 0 && distance <= hit_.distance;
            if (isInReach && (!HasHoles || !sphere.has(BvhPrimitive::holes) || stops())) {
                hit_ = {distance, {}, sphere.part(), 0};
                return;
            }
        }
    }

    KERNEL void enter(const BvhPrimitive& tree, const Ray<float>& local, Group& primitives) {
        if (next_.hasNodes())
            stack_[size_++] = next_;
        if (primitives.bits != 0)
            stack_[size_++] = primitives;
        primitives.bits = 0;
        ray_ = BvhRay(local), sizeOnEntry_ = size_, firstPart_ = tree.part();
        next_ = {tree.index(), onlyChild};
    }

    BvhData bvh_;
    const Part* parts_;
    Ray<float> world_;
    uint32_t noise_;
    Group* stack_;
    Tally tally_;

    BvhRay ray_;
    Hit<float> hit_;
    Group next_;
    uint32_t size_ = 0, sizeOnEntry_ = inTopTree, firstPart_ = 0;
};

/// Answers as the CPU's PacketTracer does. With `HasHoles` false, which fits a scene whose `hasHoles` is false, the
/// code that reads maps is left out, and a GPU needs fewer registers.
template <bool HasHoles = true, class Tally = NoTally>
struct BvhTracer {
    BvhData bvh;
    const Part* parts;
    Tally tally{};

    /// A miss has `noPart`, and the reach as its distance.
    KERNEL Hit<float> findHits(const Ray<float>& ray, float reach, uint32_t noise, bool active = true,
                               bool /*isCoherent*/ = false) const {
        return trace<false>(ray, reach, noise, active);
    }

    KERNEL bool findClear(const ShadowRay<float>& shadow, bool active = true) const {
        return active && shadow.reach >= 0 && trace<true>(shadow.ray, shadow.reach, shadow.noise, true).part == noPart;
    }

private:
    template <bool TakesAnyHit>
    KERNEL Hit<float> trace(const Ray<float>& ray, float reach, uint32_t noise, bool active) const {
        using Walk = BvhWalk<HasHoles, TakesAnyHit, Tally>;
        typename Walk::Stack stack;
        Walk walk(bvh, parts, ray, reach, noise, stack, tally);
        for (bool goesOn = active && reach >= 0 && isTraceable(ray); goesOn;)
            goesOn = walk.step();
        return walk.hit();
    }
};

} // namespace raystage::kernel
