#pragma once

#include "render/kernel/path.h"

// What each back end needs beside the tracers' stages.
namespace raystage::kernel {

/// Whether a ray may be traced. This is Embree's limit on coordinates; NaN fails it too.
template <class F>
KERNEL Mask<F> isSound(const Ray<F>& ray) {
    return average(abs(ray.origin) + abs(ray.direction)) < 5e17f;
}

/// A sample for `partSeen`: the ray through the middle of the pixel and of the lens.
inline constexpr uint32_t centreSample = 1u << 31;

template <class F>
struct Sighting {
    UInt<F> part;
    F depth; ///< along the camera's axis
};

/// What one sample of a pixel sees first.
template <class F, class Rays>
KERNEL Sighting<F> partSeen(const SceneData& scene, Vec2<UInt<F>> pixel, uint32_t sample, Mask<F> active,
                            const Rays& rays) {
    const bool isCentre = sample == centreSample;
    const Path<F> path = startPath<F>(scene, pixel, sample, 0u);
    const Ray<F> ray = isCentre ? scene.camera.rayThrough(scene.camera.centreOf<F>(pixel)) : path.ray;
    const Hit<F> hit = rays.findHits(ray, infinity, isCentre ? stopsAtAllButNearlyClear : path.sampler.noise(0),
                                     active && isSound(ray), true);
    return {hit.part, hit.distance * dot(ray.direction, spread<F>(-scene.camera.axes.z))};
}

} // namespace raystage::kernel
