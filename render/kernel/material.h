#pragma once

#include "render/kernel/texture.h"

namespace raystage::kernel {

/// A material at one point, with its maps applied.
template <class F>
struct MaterialInputs {
    Vec3<F> baseColor;
    F metallic, roughness, transmission, ior;
    Vec3<F> emission;
    F emitterDensity; ///< of light samples on it, per square metre
    Vec3<F> normal;   ///< in tangent space; zero without a normal map
};

struct Material {
    MaterialInputs<float> constant;
    float alpha, alphaCutoff, normalStrength;
    bool hasShadingMaps;
    /// Null where there is none.
    const Texture *baseColorMap, *metallicMap, *roughnessMap, *transmissionMap, *emissionMap, *alphaMap, *normalMap;

    KERNEL bool emits() const { return largest(constant.emission) > 0; }
    KERNEL bool transmits() const { return constant.transmission > 0; }
    KERNEL bool hasHoles() const { return alphaMap || alpha < 1; }

    KERNEL Float3 emissionAt(Float2 uv) const {
        return emissionMap ? constant.emission * colorAt(*emissionMap, uv) : constant.emission;
    }

    KERNEL float coverageAt(Float2 uv) const {
        if (!alphaMap)
            return alpha;
        const float coverage = min(alpha * numberAt(*alphaMap, uv), 1.0f);
        return alphaCutoff > 0 ? float(coverage >= alphaCutoff) : coverage;
    }

    KERNEL MaterialInputs<float> inputsAt(Float2 uv) const {
        MaterialInputs<float> inputs = constant;
        if (!hasShadingMaps)
            return inputs;
        if (baseColorMap)
            inputs.baseColor = inputs.baseColor * colorAt(*baseColorMap, uv);
        if (metallicMap)
            inputs.metallic *= numberAt(*metallicMap, uv);
        if (roughnessMap)
            inputs.roughness *= numberAt(*roughnessMap, uv);
        if (transmissionMap)
            inputs.transmission *= numberAt(*transmissionMap, uv);
        inputs.emission = emissionAt(uv);
        if (normalMap) {
            const Float3 normal = colorAt(*normalMap, uv) * 2 - Float3::all(1);
            inputs.normal = {normal.x * normalStrength, normal.y * normalStrength, max(normal.z, 1e-3f)};
        }
        return inputs;
    }
};

} // namespace raystage::kernel
