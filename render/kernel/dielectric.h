#pragma once

#include "render/kernel/material.h"
#include "render/kernel/microfacet.h"

// What a material's inputs mean for its non-metal part, in both tracers.
namespace raystage::kernel {

/// What each face of a glass passes. As in Blender, a solid's two faces together give its colour, and a thin wall has
/// it head on and is darker at a slant.
template <class F>
KERNEL Vec3<F> glassTint(Vec3<F> color, Mask<F> isThin, F cosine, F ior) {
    const Vec3<F> ofSolid = each(color, [](F c) { return sqrt(c); });
    if (!any(isThin))
        return ofSolid;
    const F thickness = 1.0f / max(refractedCosine(cosine, ior), 1e-3f);
    return select(isThin, each(color, [&](F c) { return power(c, thickness); }), ofSolid);
}

/// The far side's index of refraction over that of the ray's side. At exactly 1, the two directions of a refraction
/// would not determine its half vector.
template <class F>
KERNEL F relativeIor(F ior, Mask<F> isEntering) {
    const F outer = max(ior, 1.001f);
    return select(isEntering, outer, 1.0f / outer);
}

/// The head-on reflectance of a non-metal.
template <class F>
KERNEL F dielectricF0(const BaseInputs<F>& inputs) {
    const F ior = max(inputs.ior, 1.0f);
    return min(square((ior - 1.0f) / (ior + 1.0f)) * 2.0f * inputs.specular, 0.98f);
}

template <class F>
KERNEL F iorOfF0(F f0) {
    return (1.0f + sqrt(f0)) / (1.0f - sqrt(f0));
}

} // namespace raystage::kernel
