#pragma once

#include "render/cuda/bvh/traversal.h"
#include "render/cuda/launch.h"
#include "render/kernel/path_tracer.h"
#include "render/kernel/probe.h"
#include "render/kernel/solid.h"
#include "render/kernel/whitted.h"

// What one thread of each stage does for rays from the camera.
namespace raystage::cuda {

/// Stands for the bounce of a ray that could not be traced.
inline constexpr int dropped = -1;

struct Sink {
    const Launch& launch;
    int bounce;

    KERNEL void add(bool active, uint32_t target, kernel::Float3 color, float fourth) const {
        if (!active || !(kernel::abs(fourth) < 1e30f))
            return;
        launch.sums.add(4 * target + 3, fourth);
        if (kernel::abs(color.x + color.y + color.z) < 1e30f) {
            launch.sums.add(4 * target, color.x);
            launch.sums.add(4 * target + 1, color.y);
            launch.sums.add(4 * target + 2, color.z);
        }
    }
    KERNEL void shade(kernel::ShadingKind kind, bool active, const kernel::Arrival<float>& arrival) const {
        if (active)
            launch.arrivals[uint32_t(kind)].push({arrival, bounce});
    }
    KERNEL void test(bool active, const kernel::ShadowRay<float>& shadow) const {
        if (active && isSound(shadow.ray))
            launch.shadows.push(shadow);
    }
    KERNEL void extend(bool active, const kernel::Path<float>& path) const {
        if (active)
            launch.paths.push({path, bounce + 1});
    }
};

struct CameraRay {
    kernel::Vec2<uint32_t> pixel;
    uint32_t slot, sample;
};

KERNEL CameraRay cameraRayOf(const Launch& launch, uint32_t thread) {
    const uint32_t item = launch.nextSlot + thread, slot = item % launch.slotCount;
    uint32_t low = 0;
    for (uint32_t high = launch.tileCount; high - low > 1;) {
        const uint32_t middle = (low + high) / 2;
        (launch.tiles[middle].firstSlot <= slot ? low : high) = middle;
    }
    const Tile tile = launch.tiles[low];
    const uint32_t inTile = slot - tile.firstSlot;
    return {{tile.x + inTile % tile.width, tile.y + inTile / tile.width},
            slot,
            launch.nextSample + item / launch.slotCount};
}

template <bool HasHoles>
KERNEL kernel::BvhTracer<HasHoles> tracerOf(const Launch& launch) {
    return {launch.scene.bvh, launch.scene.data.parts};
}

KERNEL void start(const Launch& launch, uint32_t thread) {
    const CameraRay ray = cameraRayOf(launch, thread);
    launch.paths.records.store(launch.paths.first + thread,
                               {kernel::startPath<float>(launch.scene.data, ray.pixel, ray.sample, ray.slot), 0});
}

KERNEL void findPart(const Launch& launch, uint32_t thread) {
    const CameraRay ray = cameraRayOf(launch, thread);
    const auto seen = kernel::partSeen<float>(launch.scene.data, ray.pixel, ray.sample, true, tracerOf<true>(launch));
    const uint32_t rank = ray.sample - launch.firstSample;
    launch.parts[ray.slot * launch.sampleCount + rank] = seen.part;
    if (rank + 1 == launch.sampleCount)
        launch.values[ray.slot] = seen.depth;
}

/// It pushes nothing, so it also empties the queues for the stages that follow.
template <bool HasHoles>
KERNEL void trace(const Launch& launch, uint32_t thread) {
    if (thread == 0)
        *launch.sizes = {};
    const kernel::Tracer tracer = launch.scene.data.tracer;
    const auto aim = launch.paths[thread];
    const bool isTraced = isSound(aim.record.ray);
    const uint32_t noise = tracer == kernel::Tracer::Path      ? aim.record.sampler.noise(2 * aim.bounce)
                           : tracer == kernel::Tracer::Whitted ? kernel::stopsAtAllButClear
                                                               : kernel::stopsAtAllButNearlyClear;
    const auto hit = tracerOf<HasHoles>(launch).findHits(aim.record.ray, kernel::infinity, noise, isTraced);
    // Reading the path again keeps it out of the registers during the walk.
    launch.traced.store(thread, {{launch.paths[thread].record, hit}, isTraced ? aim.bounce : dropped});
}

template <Stage Which>
KERNEL void receive(const Launch& launch, uint32_t thread) {
    const auto [arrival, bounce] = launch.traced.load(thread);
    Sink sink{launch, bounce};
    if (bounce == dropped)
        return;
    if constexpr (Which == Stage::Solid)
        shadeSolid(launch.scene.data, arrival.path, arrival.hit, true, sink);
    else if constexpr (Which == Stage::Whitted)
        shadeWhitted(launch.scene.data, arrival.path, arrival.hit, true, tracerOf<true>(launch), sink);
    else
        arrive(launch.scene.data, bounce, arrival.path, arrival.hit, true, sink);
}

template <kernel::ShadingKind Kind>
KERNEL void shadeQueued(const Launch& launch, uint32_t thread) {
    if (const auto& queue = launch.arrivals[uint32_t(Kind)]; queue.holds(thread)) {
        const auto [arrival, bounce] = queue[thread];
        Sink sink{launch, bounce};
        kernel::shade<Kind>(launch.scene.data, bounce, arrival, true, sink);
    }
}

template <bool HasHoles>
KERNEL void testShadow(const Launch& launch, uint32_t thread) {
    if (launch.shadows.holds(thread) && tracerOf<HasHoles>(launch).findClear(launch.shadows[thread])) {
        const kernel::ShadowRay<float> shadow = launch.shadows[thread];
        Sink{launch, 0}.add(true, shadow.target, shadow.light, 0);
    }
}

} // namespace raystage::cuda
