#pragma once

#include "render/cuda/bvh/intersections.h"
#include "render/kernel/chord.h"
#include "render/kernel/maps.h"
#include "render/kernel/path.h"

namespace raystage::kernel {

/// Is told of each step of a walk, so that another type can count them.
struct NoTally {
    KERNEL void node(uint32_t /*stackSize*/) const {}
    KERNEL void primitive() const {}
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
    /// Each level of nodes leaves at most one group.
    using Stack = Group[2 * deepestBvh];

    /// The stack is kept apart, as indexing a member would move all the others out of a GPU's registers.
    KERNEL BvhWalk(const BvhData& bvh, const Part* parts, const Ray<float>& ray, float reach, uint32_t noise,
                   Stack& stack, Tally tally)
        : bvh_(bvh), parts_(parts), world_(ray), noise_(noise), stack_(stack), tally_(tally), ray_(ray),
          hit_{reach, {}, noPart, 0}, next_{bvh.root, onlyChild} {}

    KERNEL Hit<float> hit() const { return hit_; }

    /// Visits a node and its primitives. Returns false when the walk is over.
    KERNEL bool step() {
        BvhNode node = takeNearestNode();
        // Entering here lets a GPU's threads test their boxes together, whether or not they met an instance.
        const bool canTest = !node.isInstance() || enter(node);
        for (Group primitives = open(node, canTest ? ray_.meets(node, hit_.distance) : 0); primitives.bits != 0;) {
            visit(bvh_.primitives[primitives.first + takeHighestBit(primitives)]);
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

    KERNEL BvhNode takeNearestNode() {
        const uint32_t slot = ray_.slotOf(takeHighestBit(next_));
        const BvhNode node = bvh_.nodes[next_.first + countBits(next_.bits & ((1u << slot) - 1))];
        if (next_.hasNodes())
            stack_[size_++] = next_;
        return node;
    }

    /// Puts the root of an instance's tree in its place. Returns false if the ray does not fit into its space.
    KERNEL bool enter(BvhNode& node) {
        const auto instance = itemOf<BvhInstance>(node, 0);
        const Ray<float> local = localRay(world_, instance.inverseRows, instance.translation);
        ray_ = BvhRay(local), sizeOnEntry_ = size_, firstPart_ = instance.firstPart;
        node = bvh_.nodes[instance.root];
        return isTraceable(local);
    }

    /// Makes the inner children that the ray meets come next, and returns the primitives.
    KERNEL Group open(const BvhNode& node, uint32_t met) {
        constexpr uint32_t primitiveBits = (1u << BvhNode::firstInnerBit) - 1;
        tally_.node(size_);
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

    KERNEL void visit(const BvhPrimitive& stored) {
        tally_.primitive();
        const BvhPrimitive turned = ray_.turn(stored);
        Hit<float> hit;
        if (turned.isSphere()) {
            visitSphere(stored);
        } else if (ray_.meetsTriangle(turned, hit_.distance, hit)) {
            hit.part = firstPart_ + stored.part(), hit.triangle = stored.triangle();
            if (!HasHoles || !stored.hasHoles() || stopsRay(parts_, hit, noise_))
                hit_ = hit;
        }
    }

    KERNEL void visitSphere(const BvhPrimitive& sphere) {
        const Ray<float> local = localRay(world_, {sphere.rows[0].values, sphere.rows[1].values, sphere.rows[2].values},
                                          parts_[sphere.part()].toWorld.translation);
        const Chord<float> chord(local);
        for (uint32_t face = 0; face < 2; ++face) {
            const float along = face == 0 ? -chord.half() : chord.half(), distance = chord.middle + along;
            const auto stops = [&] { // the two faces stop rays independently
                const Float2 uv = sphereUv(normalize(chord.nearest + local.direction * along));
                return stopsRay(parts_, {distance, uv, sphere.part(), face}, noise_);
            };
            const bool isInReach = distance >= 0 && distance <= hit_.distance;
            if (isInReach && (!HasHoles || !sphere.hasHoles() || stops())) {
                hit_ = {distance, {}, sphere.part(), 0};
                return;
            }
        }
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
