#pragma once

#include "render/kernel/image.h"

namespace raystage::kernel {

/// What every material has at one point, with its maps applied.
template <class F>
struct BaseInputs {
    Vec3<F> baseColor;
    F metallic, roughness, transmission, ior, specular;
    Vec3<F> emission;
    F emitterDensity; ///< its share of the places of lamps and emitters, per square metre
    Vec3<F> normal;   ///< in tangent space; zero without a normal map
    Vec2<F> bump;     ///< the rise in metres along each barycentric coordinate
};

/// A Phong material is one of these too: its reflectivity is `metallic`, and its mirror and glass are polished.
template <class F>
struct FullInputs : BaseInputs<F> {
    Vec3<F> specularTint;
    F anisotropy, anisotropyTurn;
    F coat, coatRoughness, coatIor;
    Vec3<F> coatTint;
    F sheen, sheenRoughness;
    Vec3<F> sheenTint;
    F diffuseRoughness;
    Vec3<F> ambient, phongColor;
    F shininess;
    F coverage;
    UInt<F> isThin, isPhong, mirrorsTheLight;
};

enum class Source : uint32_t { Image, Checker, Noise, VertexColor };
enum class CoordinateSet : uint32_t { Uv, SecondUv, Box };

/// An image or a pattern, laid on a surface.
struct Texture {
    Source source;
    CoordinateSet coordinates;
    Float2 perU, perV, zero; ///< takes coordinates to the image's unit square
    Float3 colorA, colorB;   ///< what white and black become; for a number, the same in each channel
    Image image;
};

struct Map {
    /// A number or a colour multiplies its input. Normals are scaled by the input, and heights by `bumpHeight`.
    enum class Use : uint32_t { Number, Color, Normal, Bump };
    Use use;
    uint32_t input; ///< counted in floats from the start of FullInputs
    Texture texture;
};

/// Surfaces are shaded in groups, so that no lane waits while another does work that it does not need.
enum class ShadingKind : uint32_t { Opaque, Glass, Layered, Ground, Count };

struct Material {
    FullInputs<float> constant;
    ShadingKind kind;
    uint32_t number; ///< differs between materials, and is never 0
    uint32_t mapCount;
    const Map* maps;
    const Texture *emissionMap, *alphaMap; ///< null where there is none; the first is also among `maps`
    CoordinateSet tangentsFrom;
    float alphaCutoff, bumpHeight;
    Float3 absorption; ///< per metre

    KERNEL bool emits() const { return largest(constant.emission) > 0; }
    KERNEL bool transmits() const { return constant.transmission > 0; }
    KERNEL bool absorbs() const { return largest(absorption) > 0; }
    KERNEL bool hasHoles() const { return alphaMap || constant.coverage < 1; }
};

} // namespace raystage::kernel
