#pragma once

#include "render/kernel/microfacet.h"

namespace raystage::kernel {

/// The shares of the light from one direction that a GGX surface scatters in a single bounce.
template <class F>
struct Albedos {
    F white;      ///< if every facet reflects all
    F dielectric; ///< reflected by Fresnel's equations
    F glass;      ///< reflected and refracted
};

/// Sums over a Fibonacci lattice of visible facets, which is denser in the lobe's tail, where the light is lost.
template <class F>
KERNEL Albedos<F> integrateAlbedos(const Ggx<F>& ggx, Vec3<F> wo, F surfaceIor, F glassEta, int points) {
    const F lambdaO = ggx.lambda(wo);
    const auto escaping = [&](Vec3<F> wi, float side) {
        return select(wi.z * side > 0.0f, (1.0f + lambdaO) / (1.0f + lambdaO + ggx.lambda(wi)), F(0.0f));
    };
    const Float3 goldenTurn = sphericalDirection(1.0f, 0.0f, std::numbers::phi_v<float>);
    Float3 onCircle{1, 0, 0};
    Albedos<F> sum{};
    for (int point = 0; point < points; ++point) {
        const float fromTail = (point + 0.5f) / points, weight = 2 * fromTail / points;
        const Vec3<F> h = ggx.sampleVisibleNormal(wo, 1 - square(fromTail), spread<F>(onCircle));
        const F cosine = dot(wo, h), reflected = escaping(reflect(wo, h), 1);
        sum.white = sum.white + weight * reflected;
        sum.dielectric = sum.dielectric + weight * reflected * fresnelDielectric(cosine, surfaceIor);
        sum.glass = sum.glass + weight * mix(escaping(refract(wo, h, glassEta), -1), reflected,
                                             fresnelDielectric(cosine, glassEta));
        onCircle = {onCircle.x * goldenTurn.x - onCircle.y * goldenTurn.y,
                    onCircle.x * goldenTurn.y + onCircle.y * goldenTurn.x, 0};
    }
    return sum;
}

} // namespace raystage::kernel
