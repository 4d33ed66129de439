#pragma once

#include "render/kernel/vector.h"

namespace raystage::kernel {

/// The share of the light from one direction that a GGX surface reflects in a single bounce.
template <class F>
struct Albedo {
    F white;      ///< if every facet reflects all
    F dielectric; ///< with Fresnel's equations
};

/// Albedos over three axes from 0 to 1, which are spaced to be dense where the values change fast.
struct AlbedoTable {
    static constexpr int size = 16;
    Albedo<float> entries[size][size][size]; ///< by index of refraction, roughness and angle

    // clang-format off
    template <class F> static KERNEL F axisOfCosine(F cosine) { return safeSqrt(cosine); }
    template <class F> static KERNEL F axisOfIor(F ior) { return safeSqrt((ior - 1.0f) / (ior + 1.0f)); }
    static KERNEL float cosineAt(float axis) { return square(axis); }
    static KERNEL float iorAt(float axis) { return (1 + square(axis)) / max(1 - square(axis), 1e-3f); }
    // clang-format on

    template <class F>
    struct Cell {
        F white[2][2], dielectric[2][2][2];
    };

    template <class F>
    KERNEL Albedo<F> at(F cosine, F roughness, F ior, Mask<F> active) const {
        const auto place = [](F axis) { return clamp(axis, 0, 0.99999f) * float(size - 1); };
        const Vec3<F> position{place(axisOfCosine(cosine)), place(roughness), place(axisOfIor(ior))};
        const Vec3<F> first{floor(position.x), floor(position.y), floor(position.z)}, t = position - first;
        const UInt<F> x = toUInt(first.x), y = toUInt(first.y), z = toUInt(first.z);
        const Cell<F> cell = fetchLanes<Cell, F>(active, [&](int lane) {
            const uint32_t i = laneOf(z, lane), j = laneOf(y, lane), k = laneOf(x, lane);
            const auto &a = entries[i], &b = entries[i + 1];
            return Cell<float>{
                {{a[j][k].white, a[j][k + 1].white}, {a[j + 1][k].white, a[j + 1][k + 1].white}},
                {{{a[j][k].dielectric, a[j][k + 1].dielectric}, {a[j + 1][k].dielectric, a[j + 1][k + 1].dielectric}},
                 {{b[j][k].dielectric, b[j][k + 1].dielectric}, {b[j + 1][k].dielectric, b[j + 1][k + 1].dielectric}}}};
        });
        const auto bilinear = [&](const F(&v)[2][2]) {
            return mix(mix(v[0][0], v[0][1], t.x), mix(v[1][0], v[1][1], t.x), t.y);
        };
        return {bilinear(cell.white), mix(bilinear(cell.dielectric[0]), bilinear(cell.dielectric[1]), t.z)};
    }
};

} // namespace raystage::kernel
