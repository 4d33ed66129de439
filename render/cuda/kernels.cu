// Builds every stage for the GPU, one path to a thread, so that the kernels stay fit for it. Nothing launches them.

#include "render/kernel/path_tracer.h"
#include "render/kernel/solid.h"
#include "render/kernel/whitted.h"

namespace raystage::kernel {

template <template <class> class Record>
struct DeviceQueue {
    Record<float>* records;
    uint32_t* size;

    __device__ void push(bool active, const Record<float>& record) const {
        if (active)
            records[atomicAdd(size, 1u)] = record;
    }
};

struct DeviceSink {
    float* sums;
    DeviceQueue<Path> paths;
    DeviceQueue<Arrival> arrivals[uint32_t(ShadingKind::Count)];
    DeviceQueue<ShadowRay> shadows;

    __device__ void add(bool active, uint32_t target, Float3 color, float fourth) const {
        const float values[] = {color.x, color.y, color.z, fourth};
        for (int channel = 0; active && channel < 4; ++channel)
            atomicAdd(sums + 4 * target + channel, values[channel]);
    }
    __device__ void shade(ShadingKind kind, bool active, const Arrival<float>& arrival) const {
        arrivals[uint32_t(kind)].push(active, arrival);
    }
    __device__ void test(bool active, const ShadowRay<float>& shadow) const { shadows.push(active, shadow); }
    __device__ void extend(bool active, const Path<float>& path) const { paths.push(active, path); }
};

/// Answers Whitted mode's shadow rays from a table, where a back end would trace them.
struct RecordedRays {
    const Arrival<float>* arrivals;

    __device__ Hit<float> findHits(const Ray<float>&, float, uint32_t, bool, bool) const {
        return arrivals[threadIdx.x].hit;
    }
    __device__ bool findClear(const ShadowRay<float>&, bool active) const {
        return active && arrivals[threadIdx.x].hit.part == noPart;
    }
};

__global__ void startPaths(SceneData scene, uint32_t sample, DeviceSink sink) {
    const Vec2<uint32_t> pixel{threadIdx.x, blockIdx.x};
    sink.extend(true, startPath<float>(scene, pixel, sample, pixel.y * blockDim.x + pixel.x));
}

__global__ void receiveHits(SceneData scene, int bounce, const Arrival<float>* arrivals, DeviceSink sink) {
    const auto& [path, hit] = arrivals[blockIdx.x * blockDim.x + threadIdx.x];
    const bool stops = hit.part == noPart || stopsRay(scene.parts, hit, path.sampler.noise(2 * bounce));
    if (scene.tracer == Tracer::Solid)
        shadeSolid(scene, path, hit, stops, sink);
    else if (scene.tracer == Tracer::Whitted)
        shadeWhitted(scene, path, hit, stops, RecordedRays{arrivals}, sink);
    else
        arrive(scene, bounce, path, hit, stops, sink);
}

template <ShadingKind Kind>
__global__ void shadeAll(SceneData scene, int bounce, const Arrival<float>* arrivals, DeviceSink sink) {
    shade<Kind>(scene, bounce, arrivals[blockIdx.x * blockDim.x + threadIdx.x], true, sink);
}

template __global__ void shadeAll<ShadingKind::Opaque>(SceneData, int, const Arrival<float>*, DeviceSink);
template __global__ void shadeAll<ShadingKind::Glass>(SceneData, int, const Arrival<float>*, DeviceSink);
template __global__ void shadeAll<ShadingKind::Layered>(SceneData, int, const Arrival<float>*, DeviceSink);
template __global__ void shadeAll<ShadingKind::Ground>(SceneData, int, const Arrival<float>*, DeviceSink);

} // namespace raystage::kernel
