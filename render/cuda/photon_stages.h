#pragma once

#include "render/cuda/path_stages.h"
#include "render/kernel/photons.h"

// What one thread of each stage of light tracing does. Between surfaces, photons are traced as paths are.
namespace raystage::cuda {

KERNEL void startPhoton(const Launch& launch, uint32_t thread) {
    Sink sink{launch, 0};
    kernel::startPhoton<float>(launch.scene.data, launch.firstSample, launch.firstPhoton + thread, true,
                               tracerOf<true>(launch), sink);
}

KERNEL void landPhoton(const Launch& launch, uint32_t thread) {
    const auto [arrival, bounce] = launch.traced.load(thread);
    Sink sink{launch, bounce};
    if (bounce != dropped)
        kernel::landPhoton(launch.scene.data, arrival.path, arrival.hit, true, sink);
}

template <kernel::ShadingKind Kind>
KERNEL void shadePhotonIn(const Launch& launch, const Queue<Aged<kernel::Arrival>>& queue, uint32_t index) {
    const auto [arrival, bounce] = queue[index];
    Sink sink{launch, bounce};
    kernel::shadePhoton<Kind>(launch.scene.data, bounce, arrival, true, sink);
}

/// The threads go through one queue after another.
KERNEL void shadePhoton(const Launch& launch, uint32_t thread) {
    using enum kernel::ShadingKind;
    uint32_t kind = 0;
    for (; kind < shadingKinds && !launch.arrivals[kind].holds(thread); ++kind)
        thread -= *launch.arrivals[kind].size;
    if (kind == uint32_t(Opaque) || kind == uint32_t(Glass))
        shadePhotonIn<Glass>(launch, launch.arrivals[kind], thread);
    else if (kind == uint32_t(Layered))
        shadePhotonIn<Layered>(launch, launch.arrivals[kind], thread);
    else if (kind == uint32_t(Ground))
        shadePhotonIn<Ground>(launch, launch.arrivals[kind], thread);
}

KERNEL uint32_t firstSplatSum(uint32_t pixel, uint32_t layer) {
    return pixel * splatSumsPerPixel + (layer == kernel::OnGround ? 3 : 0);
}

KERNEL void splat(const Launch& launch, uint32_t thread) {
    if (!launch.shadows.holds(thread))
        return;
    const kernel::ShadowRay<float> shadow = launch.shadows[thread];
    if (!tracerOf<true>(launch).findClear(shadow, average(shadow.light) < 1e30f))
        return;
    const uint32_t first =
        firstSplatSum(shadow.target / kernel::targetsPerPixel, shadow.target % kernel::targetsPerPixel);
    for (uint32_t channel = 0; channel < 3; ++channel)
        launch.splats.add(first + channel, kernel::itemOf<float>(shadow.light, channel));
}

/// There is a thread for each slot.
KERNEL void addSplats(const Launch& launch, uint32_t thread) {
    const CameraRay ray = cameraRayOf(launch, thread);
    const auto add = [&](uint32_t layer) {
        const uint32_t first = firstSplatSum(ray.pixel.y * launch.scene.data.camera.width + ray.pixel.x, layer);
        Sink{launch, 0}.add(true, ray.slot * kernel::targetsPerPixel + layer,
                            {launch.splats[first], launch.splats[first + 1], launch.splats[first + 2]}, 0);
    };
    add(kernel::Indirect), add(kernel::OnGround);
}

} // namespace raystage::cuda
