#pragma once

#include "render/kernel/albedo_table.h"
#include "render/kernel/camera.h"
#include "render/kernel/lights.h"

namespace raystage::kernel {

/// An endless matte floor, seen only from above. To the camera it shows just its shadows.
struct Ground {
    bool exists;
    float height;
    Float3 color;

    /// In lengths of the direction; infinite if the ray misses.
    template <class F>
    KERNEL F distanceAlong(const Ray<F>& ray) const {
        const Mask<F> meets = ray.origin.z >= height && ray.direction.z < -1e-6f * largest(abs(ray.direction));
        return select(meets, (height - ray.origin.z) / ray.direction.z, F(infinity));
    }
};

/// What the camera sees where it meets no object.
struct Background {
    bool isEnvironment;
    Float3 color;
    float alpha;
};

/// The sums that a pixel keeps, each a colour and a fourth number. Without a ground there is only the first.
enum Layer : uint32_t {
    Direct,       ///< what the camera sees other than the ground, and its alpha
    BehindGround, ///< the backdrop where the camera sees the ground, and how many samples did
    OnGround,     ///< the light that leaves the ground, and how bright it would be with no objects
    LayerCount,
};

/// A path's target is its pixel's slot times this, plus a layer.
inline constexpr uint32_t targetsPerPixel = 4;

/// All that the kernels read: flat records, and pointers to arrays of them.
struct SceneData {
    const Part* parts;
    bool hasGlass, hasHoles;
    Lights lights;
    const AlbedoTable* albedos;
    Ground ground;
    Background background;
    Camera camera;
    bool isSolid;
    int depth;
    uint32_t seed;
    float clamp; ///< infinite for none
};

} // namespace raystage::kernel
