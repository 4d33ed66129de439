#pragma once

#include "render/kernel/foci.h"

// All light is laid out along a line of 2^32 places, with neighbours near each other and with as many places as it has
// power: the environment's cells in the lower half, lamps and emitters in the upper. A zone is a part of the scene
// that has its own chances for a few stretches of that line, so that its samples go to the light that reaches it.
namespace raystage::kernel {

inline constexpr uint32_t placesPerHalf = 1u << 31;

/// A surface point as the zones tell it apart: position, normal, and 1 if light also comes through from behind.
template <class F>
struct LitPoint {
    static constexpr uint32_t axes = 7;

    Vec3<F> position, normal;
    F isTwoSided;
};

/// A node of a k-d tree over lit points.
struct ZoneSplit {
    static constexpr uint32_t leaf = LitPoint<float>::axes;

    float at;
    uint32_t axis : 3;
    uint32_t next : 29; ///< the lower child, which the upper one follows; in a leaf, the zone
};

template <class F>
struct PickedPlace {
    UInt<F> place;
    F boost; ///< the place's chance, over that if all samples went evenly to its half
};

struct Zone {
    static constexpr uint32_t mostStretches = 32;

    /// Both ascend. Unused stretches begin after every place and every chance.
    uint32_t firstChances[mostStretches + 1], firstPlaces[mostStretches];
    uint32_t placeCounts[mostStretches];
};

/// The zone that goes by power alone.
inline constexpr uint32_t anywhere = 0;

struct Zones {
    const Zone* all;
    const ZoneSplit* splits;     ///< null where there is only `anywhere`
    const ZoneFoci<float>* foci; ///< of each zone; null where nothing is worth aiming at
    uint32_t count;              ///< of zones; the tree has twice as many nodes, less three

    template <class F>
    KERNEL UInt<F> find(const LitPoint<F>& point, Mask<F> active) const {
        if (!splits)
            return anywhere;
        constexpr int lanes = Lanes<F>::count;
        uint32_t nodes[lanes] = {};
        // Level by level, so that the lanes' loads overlap.
        for (bool goesOn = true; goesOn;) {
            goesOn = false;
            for (int lane = 0; lane < lanes; ++lane) {
                const ZoneSplit split = splits[nodes[lane]];
                const bool isLeaf = split.axis == ZoneSplit::leaf;
                const auto value = itemOf<float>(point, (isLeaf ? 0 : split.axis) * lanes + lane);
                nodes[lane] = isLeaf ? nodes[lane] : split.next + uint32_t(value > split.at);
                goesOn |= !isLeaf;
            }
        }
        return fetchWords<F>(active, [&](int lane) -> uint32_t { return splits[nodes[lane]].next; });
    }

    template <class F>
    KERNEL PickedPlace<F> pick(UInt<F> zone, UInt<F> randomBits, Mask<F> active) const {
        const UInt<F> u = randomBits >> 1;
        const Stretch<F> found = stretchHolding<F>(zone, u, active, [](const Zone& one) { return one.firstChances; });
        // A float would not tell millions of triangles apart.
        const UInt<F> offset = fetchWords<F>(active, [&](int lane) {
            return uint32_t(double(laneOf(u, lane) - laneOf(found.firstChance, lane)) * laneOf(found.places, lane) /
                            laneOf(found.chances, lane));
        });
        return {found.firstPlace + offset, found.boost()};
    }

    template <class F>
    KERNEL F boostAt(UInt<F> zone, UInt<F> place, Mask<F> active) const {
        if (!any(active))
            return 0.0f;
        return stretchHolding<F>(zone, place, active, [](const Zone& one) { return one.firstPlaces; }).boost();
    }

private:
    template <class F>
    struct Stretch {
        UInt<F> firstChance, chances, firstPlace, places;

        /// Either count may be 2^31, which is one too many for `toFloat`.
        KERNEL F boost() const {
            return select(places == 0u, F(0.0f), (toFloat(chances - 1u) + 1.0f) / (toFloat(places - 1u) + 1.0f));
        }
    };

    template <class F, class Firsts>
    KERNEL Stretch<F> stretchHolding(UInt<F> zone, UInt<F> value, Mask<F> active, Firsts firstsOf) const {
        return fetchLanes<Stretch, F>(active, [&](int lane) {
            const Zone& one = all[laneOf(zone, lane)];
            const uint32_t k = Lanes<F>::template lastUpTo<Zone::mostStretches>(firstsOf(one), laneOf(value, lane));
            return Stretch<float>{one.firstChances[k], one.firstChances[k + 1] - one.firstChances[k],
                                  one.firstPlaces[k], one.placeCounts[k]};
        });
    }
};

} // namespace raystage::kernel
