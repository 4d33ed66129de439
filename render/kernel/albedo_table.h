#pragma once

#include "render/kernel/vector.h"

namespace raystage::kernel {

/// The `Albedos` of isotropic surfaces. The axes run from 0 to 1, and are spaced to be dense where the values change
/// fast.
struct AlbedoTable {
    static constexpr int size = 16;
    using Sheet = float[size][size]; ///< by roughness and angle

    Sheet white;
    Sheet dielectric[size]; ///< by index of refraction
    Sheet glass[2][size];   ///< from outside and from inside, and by index of refraction

    static KERNEL float cosineAt(float axis) { return square(axis); }
    static KERNEL float iorAt(float axis) { return (1 + square(axis)) / max(1 - square(axis), 1e-3f); }
};

/// Interpolates the table at one angle and roughness.
template <class F>
class AlbedoLookup {
public:
    KERNEL AlbedoLookup(const AlbedoTable& table, F cosine, F roughness, Mask<F> active)
        : table_(table), angle_(safeSqrt(cosine)), roughness_(roughness), active_(active) {}

    KERNEL F white() const {
        return bilinear([&](int) -> const AlbedoTable::Sheet& { return table_.white; });
    }

    KERNEL F dielectric(F ior) const {
        return trilinear(ior, [&](int) { return table_.dielectric; });
    }

    KERNEL F glass(F ior, Mask<F> isFront) const {
        const UInt<F> side = select(isFront, UInt<F>(0u), UInt<F>(1u));
        return trilinear(ior, [&](int lane) { return table_.glass[laneOf(side, lane)]; });
    }

private:
    struct Place {
        UInt<F> first;
        F weight; ///< of the entry after the first

        explicit KERNEL Place(F axis) {
            const F position = clamp(axis, 0, 0.99999f) * float(AlbedoTable::size - 1);
            first = toUInt(position);
            weight = position - toFloat(first);
        }
    };

    template <class T>
    struct Cell {
        T corners[2][2];
    };

    template <class SheetOf>
    KERNEL F bilinear(SheetOf sheetOf) const {
        const auto [v] = fetchLanes<Cell, F>(active_, [&](int lane) {
            const AlbedoTable::Sheet& sheet = sheetOf(lane);
            const uint32_t j = laneOf(roughness_.first, lane), k = laneOf(angle_.first, lane);
            return Cell<float>{{{sheet[j][k], sheet[j][k + 1]}, {sheet[j + 1][k], sheet[j + 1][k + 1]}}};
        });
        return mix(mix(v[0][0], v[0][1], angle_.weight), mix(v[1][0], v[1][1], angle_.weight), roughness_.weight);
    }

    template <class SheetsOf>
    KERNEL F trilinear(F ior, SheetsOf sheetsOf) const {
        const Place place(safeSqrt((ior - 1.0f) / (ior + 1.0f)));
        const auto at = [&](int step) {
            return bilinear([&](int lane) -> const AlbedoTable::Sheet& {
                return sheetsOf(lane)[laneOf(place.first, lane) + step];
            });
        };
        return mix(at(0), at(1), place.weight);
    }

    const AlbedoTable& table_;
    Place angle_, roughness_;
    Mask<F> active_;
};

} // namespace raystage::kernel
