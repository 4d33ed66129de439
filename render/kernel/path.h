#pragma once

#include "render/kernel/scene_data.h"

// What passes between the stages of a wavefront. The stages hand these to a back end's `Sink`, which has:
//   add(mask, target, colour, fourth)  adds to one layer of a pixel
//   shade(kind, mask, Arrival)         queues a surface for `shade<kind>`
//   test(mask, ShadowRay)              adds the ray's light to its target unless something is in its way
//   extend(mask, Path)                 queues a ray for the next bounce
namespace raystage::kernel {

/// Stands for the density of a direction that light sampling could not have picked.
inline constexpr float unrivalled = 1e18f;

template <class F>
struct Path {
    Ray<F> ray;
    Vec3<F> throughput;
    F pdf;          ///< with which the last surface picked this direction
    UInt<F> target; ///< the layer of the pixel that it adds to
    Sampler<F> sampler;
};

template <class F>
struct Arrival {
    Path<F> path;
    Hit<F> hit;
};

template <class F>
struct ShadowRay {
    Ray<F> ray;
    F reach; ///< in lengths of the direction
    Vec3<F> light;
    UInt<F> target, noise;
};

/// Surfaces are shaded in groups, so that no lane waits while another does work that it does not need.
enum class ShadingKind : uint32_t { Opaque, Glass, Ground, Count };

/// What each pair of a sample's dimensions is for. The pixel has the first, and each bounce has the other three.
enum Purpose : uint32_t { PixelPosition, LightDirection, BounceDirection, RouletteAndRefraction };

KERNEL uint32_t pairFor(Purpose purpose, int bounce) {
    return purpose + 3 * bounce;
}

/// A camera path. `slot` numbers the pixel among those that the back end is adding to.
template <class F>
KERNEL Path<F> startPath(const SceneData& scene, Vec2<UInt<F>> pixel, UInt<F> sample, UInt<F> slot) {
    // In Solid mode every pixel has the same pattern, which leaves edges free of noise.
    const Sampler<F> sampler =
        scene.isSolid ? Sampler<F>::of(0u, sample, 0)
                      : Sampler<F>::of(pixel.y * uint32_t(scene.camera.width) + pixel.x, sample, scene.seed);
    const Vec2<F> offset = sampleFilter(scene.camera.filter, sampler.unit(PixelPosition));
    const Ray<F> ray = scene.camera.rayThrough(Vec2<F>{toFloat(pixel.x) + 0.5f, toFloat(pixel.y) + 0.5f} + offset);
    return {ray, Vec3<F>::all(1.0f), unrivalled, slot * targetsPerPixel, sampler};
}

template <class F>
KERNEL Vec3<F> backgroundOf(const SceneData& scene, Vec3<F> direction, Mask<F> active) {
    return scene.background.isEnvironment ? scene.lights.environment.from(direction, active).radiance
                                          : spread<F>(scene.background.color);
}

} // namespace raystage::kernel
