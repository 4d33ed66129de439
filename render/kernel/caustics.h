#pragma once

#include "render/kernel/distribution.h"

// Light that glass or polished metal, a caster, throws on a matte surface is seldom found from the camera. Photons
// follow it the other way, and the two are weighed as in Veach's bidirectional tracing. Taking the BSDFs' densities to
// be the same in both directions leaves only the ends of a path in the ratio of its two densities:
//
//   by photons      photons * density on the caster / cosine there * density of the light
//   ----------  =   ---------------------------------------------------------------------
//   by camera       density of the pixel's rays * density of the first bounce / its cosine
//
// Both sides compute just this, so their weights add up to one whether or not it is the true ratio.
namespace raystage::kernel {

struct CasterTriangle {
    uint32_t part, triangle;
};

struct Caustics {
    uint32_t photons; ///< for each sample that the picture's pixels get; with none, the rest is not read
    Distribution choice;
    const CasterTriangle* triangles;
    const float* densities; ///< for each part, of photons' starts on a square metre of it
    uint32_t partCount;     ///< for copying those
    float limit;            ///< the clamp. The fewer pixels are sampled, the fewer and brighter the photons.
    /// Photons then give their brightness, their ratio and their first part in place of a colour, with no weight.
    bool isTrial;
};

/// The density of a light in the ratio. On a rough caster, camera paths aim at the light too.
template <class F>
KERNEL F rivalDensity(F lightPdf, F bouncePdf) {
    return 1.0f / (1.0f / lightPdf + 1.0f / bouncePdf);
}

/// The power heuristic. Photons have the rest, unless that is too little to be worth a ray.
template <class F>
KERNEL F cameraShare(F ratio) {
    return select(ratio > 0.2f, 1.0f / (1.0f + square(min(ratio, 1e9f))), F(1.0f));
}

} // namespace raystage::kernel
