#include "render/cpu/kernel_module.h"
#include "render/cpu/packets.h"
#include "render/cpu/queue.h"
#include "render/kernel/path_tracer.h"
#include "render/kernel/solid.h"

#include <memory>

namespace raystage::kernel {
namespace {

/// Enough that batches stay full after a few bounces, and few enough that the queues stay in the core's cache.
constexpr uint32_t pathsPerWave = 2048;

template <class F>
struct SampleAddress {
    Vec2<UInt<F>> pixel;
    UInt<F> sample, slot;
};

/// Goes through a tile's samples. Those of one pixel come together, so that a packet's rays do too.
class TileCursor {
public:
    TileCursor(const Tile& tile, uint32_t firstSample, uint32_t sampleCount)
        : tile_(tile), firstSample_(firstSample), endSample_(firstSample + sampleCount),
          remaining_(tile.width * tile.height * sampleCount), next_{{tile.x, tile.y}, firstSample, 0} {}

    bool atEnd() const { return remaining_ == 0; }

    SampleAddress<Floats> take(Flags& active) {
        active = firstLanes(remaining_);
        remaining_ -= __builtin_popcount(active.bits());
        return fetchLanes<SampleAddress, Floats>(active, [&](int) {
            const SampleAddress<float> address = next_;
            if (++next_.sample == endSample_)
                startNextPixel();
            return address;
        });
    }

private:
    void startNextPixel() {
        next_.sample = firstSample_;
        ++next_.slot;
        if (++next_.pixel.x == tile_.x + tile_.width)
            next_.pixel = {tile_.x, next_.pixel.y + 1};
    }

    const Tile& tile_;
    uint32_t firstSample_, endSample_, remaining_;
    SampleAddress<float> next_;
};

/// One thread's queues. It runs each stage over all of a wave's paths before the next, and is the stages' sink.
class Wavefront {
public:
    void render(const Tile& tile, TileCursor cursor, float* sums) {
        sums_ = sums;
        const SceneData& scene = *tile.scene;
        const PacketTracer tracer(tile.geometry, scene);
        while (!cursor.atEnd()) {
            startPaths(scene, cursor);
            if (scene.isSolid)
                traceSolid(scene, tracer);
            for (int bounce = 0; !paths_.empty(); ++bounce) {
                tracePaths(scene, tracer, bounce);
                shadeAll<ShadingKind::Opaque>(scene, bounce);
                shadeAll<ShadingKind::Glass>(scene, bounce);
                shadeAll<ShadingKind::Ground>(scene, bounce);
                traceShadows(tracer);
            }
        }
    }

    void add(Flags mask, UInts target, Vec3<Floats> color, Floats fourth) {
        // Whatever a mesh or a material holds, no pixel becomes NaN or infinite.
        const Flags isFinite = color.x + color.y + color.z < 1e30f && fourth < 1e30f;
        const Vec3<Floats> safe = select(isFinite, color, Vec3<Floats>::all(0.0f));
        forEachLane(mask && fourth < 1e30f, [&](int lane) {
            float* sum = sums_ + std::size_t(4) * laneOf(target, lane);
            sum[0] += laneOf(safe.x, lane);
            sum[1] += laneOf(safe.y, lane);
            sum[2] += laneOf(safe.z, lane);
            sum[3] += laneOf(fourth, lane);
        });
    }

    void shade(ShadingKind kind, Flags mask, const Arrival<Floats>& arrival) { arrivals(kind).push(mask, arrival); }
    void test(Flags mask, const ShadowRay<Floats>& shadow) { shadows_.push(mask && isSound(shadow.ray), shadow); }
    void extend(Flags mask, const Path<Floats>& path) { paths_.push(mask && isSound(path.ray), path); }

private:
    /// Embree's limit on coordinates; NaN fails it too.
    static Flags isSound(const Ray<Floats>& ray) { return average(abs(ray.origin) + abs(ray.direction)) < 5e17f; }

    Queue<Arrival, pathsPerWave>& arrivals(ShadingKind kind) { return arrivals_[uint32_t(kind)]; }

    [[gnu::flatten, gnu::noinline]] void startPaths(const SceneData& scene, TileCursor& cursor) {
        for (uint32_t started = 0; started < pathsPerWave && !cursor.atEnd(); started += Floats::count) {
            Flags active;
            const SampleAddress<Floats> address = cursor.take(active);
            extend(active, startPath<Floats>(scene, address.pixel, address.sample, address.slot));
        }
    }

    [[gnu::flatten, gnu::noinline]] void traceSolid(const SceneData& scene, const PacketTracer& tracer) {
        paths_.drain([&](const Path<Floats>& path, Flags active) {
            shadeSolid(scene, path, tracer.findHits(path.ray, 0u, active, true), active, *this);
        });
    }

    [[gnu::flatten, gnu::noinline]] void tracePaths(const SceneData& scene, const PacketTracer& tracer, int bounce) {
        paths_.drain([&](const Path<Floats>& path, Flags active) {
            const Hit<Floats> hit = tracer.findHits(path.ray, path.sampler.noise(2 * bounce), active, bounce == 0);
            arrive(scene, bounce, path, hit, active, *this);
        });
    }

    template <ShadingKind Kind>
    [[gnu::flatten, gnu::noinline]] void shadeAll(const SceneData& scene, int bounce) {
        arrivals(Kind).drain([&](const Arrival<Floats>& arrival, Flags active) {
            kernel::shade<Kind>(scene, bounce, arrival, active, *this);
        });
    }

    [[gnu::flatten, gnu::noinline]] void traceShadows(const PacketTracer& tracer) {
        shadows_.drain([&](const ShadowRay<Floats>& shadow, Flags active) {
            add(tracer.findClear(shadow, active), shadow.target, shadow.light, 0.0f);
        });
    }

    Queue<Path, pathsPerWave> paths_;
    Queue<Arrival, pathsPerWave> arrivals_[uint32_t(ShadingKind::Count)];
    Queue<ShadowRay, pathsPerWave> shadows_;
    float* sums_ = nullptr;
};

void sample(const Tile& tile, uint32_t firstSample, uint32_t sampleCount, float* sums) {
    thread_local const auto wavefront = std::make_unique<Wavefront>();
    // Arithmetic on denormal numbers is very slow, and no picture shows them.
    const unsigned floatMode = _mm_getcsr();
    _mm_setcsr(floatMode | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
    wavefront->render(tile, TileCursor(tile, firstSample, sampleCount), sums);
    _mm_setcsr(floatMode);
}

void findSurfaces(const Tile& tile, uint32_t* nodes, float* depths) {
    const SceneData& scene = *tile.scene;
    const PacketTracer tracer(tile.geometry, scene);
    for (TileCursor cursor(tile, 0, 1); !cursor.atEnd();) {
        Flags active;
        const Vec2<UInts> pixel = cursor.take(active).pixel;
        const auto ray = scene.camera.rayThrough(Vec2<Floats>{toFloat(pixel.x) + 0.5f, toFloat(pixel.y) + 0.5f});
        const Hit<Floats> hit = tracer.findHits(ray, 0u, active, true);
        const Floats depth = hit.distance * dot(ray.direction, spread<Floats>(-scene.camera.axes.z));
        const UInts index = pixel.y * uint32_t(scene.camera.width) + pixel.x;
        forEachLane(active, [&](int lane) {
            const uint32_t part = laneOf(hit.part, lane);
            nodes[laneOf(index, lane)] = part == noPart ? 0 : scene.parts[part].node;
            depths[laneOf(index, lane)] = laneOf(depth, lane);
        });
    }
}

} // namespace
} // namespace raystage::kernel

const raystage::kernel::KernelModule* raystage_cpu_kernels() {
    static constexpr raystage::kernel::KernelModule module{raystage::kernel::sample, raystage::kernel::findSurfaces};
    return &module;
}
