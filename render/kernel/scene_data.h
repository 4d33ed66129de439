#pragma once

#include "render/kernel/albedo_table.h"
#include "render/kernel/camera.h"
#include "render/kernel/caustics.h"
#include "render/kernel/classic_light.h"
#include "render/kernel/lights.h"

namespace raystage::kernel {

/// An endless matte floor, seen only from above. To the camera it shows just shadows and reflections.
struct Ground {
    bool exists;
    float height;
    Float3 color;
    float reflection, roughness;

    /// In lengths of the direction; infinite if the ray misses.
    template <class F>
    KERNEL F distanceAlong(const Ray<F>& ray) const {
        const Mask<F> meets = ray.origin.z >= height && ray.direction.z < -1e-6f * largest(abs(ray.direction));
        return select(meets, (height - ray.origin.z) / ray.direction.z, F(infinity));
    }

    /// Whether a ray gets this far.
    template <class F>
    KERNEL Mask<F> lets(const Ray<F>& ray, F reach) const {
        return (exists ? distanceAlong(ray) : F(infinity)) >= reach;
    }

    /// Photons keep above it, since what is under it sees through it and is not seen.
    template <class F>
    KERNEL Mask<F> liesUnder(Vec3<F> point) const {
        return point.z >= (exists ? height : -infinity);
    }
};

/// The sums that a pixel keeps, each a colour and a fourth number.
enum Layer : uint32_t {
    Seen,         ///< light that reaches the camera unscattered; and alpha, apart from the ground's
    Direct,       ///< light that was scattered once
    Indirect,     ///< light that was scattered more often; and how much of the ground mirrors objects
    Albedo,       ///< of the first surface that is no mirror or window; and how many samples saw an object
    Normal,       ///< of the same surface; and how many samples saw an alpha below 1, less those that saw glass
    BehindGround, ///< the environment where the camera sees the ground; and how many samples did
    OnGround,     ///< the light that leaves the ground; and how bright it would be with no objects
    LayerCount,
};

/// A path's target is its pixel's slot times this, plus a layer.
inline constexpr uint32_t targetsPerPixel = 8;

/// A second shadow ray costs about a fifth of a path, and takes away more than that of its noise.
inline constexpr uint32_t mostLightSamples = 2;

enum class Tracer : uint32_t { Path, Whitted, Solid };

/// All that the kernels read: flat records, and pointers to arrays of them.
struct SceneData {
    const Part* parts;
    bool hasSeveralKinds, hasHoles, hasAbsorption;
    Lights lights;
    Caustics caustics;
    ClassicLighting classic;
    const AlbedoTable* albedos;
    Ground ground;
    bool showsEnvironment; ///< to the camera, which otherwise sees nothing behind the objects
    Camera camera;
    Tracer tracer;
    int depth;
    uint32_t seed;
    uint32_t gridSide; ///< of Whitted mode's rays in a pixel
    float clamp;       ///< infinite for none
    bool aimsAtLights, bouncesFindLights;
    uint32_t lightSamples; ///< at each surface of a path
    float patience;        ///< a path is safe from roulette while its throughput is over one over this
    bool wantsGuides;      ///< the Albedo and Normal layers

    /// How many photons start on a square metre of a part.
    template <class F>
    KERNEL F photonsOn(UInt<F> part, Mask<F> active) const {
        return float(caustics.photons) *
               fetchNumbers<F>(active, [&](int lane) { return caustics.densities[laneOf(part, lane)]; });
    }
};

} // namespace raystage::kernel
