#pragma once

#include "render/kernel/vector.h"

namespace raystage::kernel {

/// A light of the OpenGL model. Whitted mode turns lamps, emitters and the environment into these too.
struct ClassicLight {
    Float3 position; ///< of a distant light, the direction to it
    bool isDistant;
    float emitterRadius; ///< above 0, it stands for the glowing surfaces this near, which cast no shadow from it
    Float3 ambient, diffuse, specular;
    Float3 attenuation; ///< constant, linear, quadratic
    Float3 axis;        ///< it shines the other way
    float cosCutoff, cutoffSharpness;
    float even, focused, exponent; ///< within the cut-off, spot = even + focused |cosine|^exponent

    KERNEL bool standsForEmitters() const { return emitterRadius > 0; }

    /// Attenuation times spot, for a point that sees the light in this direction.
    template <class F>
    KERNEL F strengthAt(Vec3<F> direction, F d) const {
        if (isDistant)
            return 1.0f;
        const F cosine = dot(direction, spread<F>(axis));
        const F beam = focused > 0 ? even + focused * power(abs(cosine), F(exponent)) : F(even);
        return smoothstep((cosine - cosCutoff) * cutoffSharpness) * beam /
               max(attenuation.x + attenuation.y * d + attenuation.z * square(d), tiny);
    }
};

/// OpenGL's diffuse term has no division by pi, so a light's colour is its irradiance over pi.
KERNEL ClassicLight pointLight(Float3 position, Float3 intensity) {
    return {.position = position,
            .diffuse = intensity * invPi,
            .specular = intensity * invPi,
            .attenuation = {0, 0, 1},
            .cosCutoff = noCutoff,
            .cutoffSharpness = 1,
            .even = 1};
}

KERNEL ClassicLight distantLight(Float3 direction, Float3 irradiance) {
    ClassicLight light = pointLight(direction, irradiance);
    light.isDistant = true;
    return light;
}

struct ClassicLighting {
    const ClassicLight* lights;
    uint32_t lightCount;
    Float3 globalAmbient, skyAmbient; ///< as the scene gives it, and from its environment
    bool hasTintedShadows;            ///< whether any surface lets shadow rays through
    bool ambient, diffuse, specular, shadows, reflection, refraction; ///< the terms that are switched on
};

} // namespace raystage::kernel
