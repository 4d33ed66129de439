#include "render/cpu/packets.h"
#include "render/cpu/queue.h"
#include "render/cpu/tile_cursor.h"
#include "render/kernel/path_tracer.h"
#include "render/kernel/probe.h"
#include "render/kernel/solid.h"
#include "render/kernel/whitted.h"

#include <pmmintrin.h>

#include <memory>

#ifdef RAYSTAGE_INLINE_KERNELS
#define STAGE [[gnu::flatten, gnu::noinline]]
#else
#define STAGE
#endif

namespace raystage::kernel {
namespace {

/// Enough that batches stay full after a few bounces, and few enough that the queues stay in the core's cache.
constexpr uint32_t pathsPerWave = 2048;

/// One thread's queues. It runs each stage over all of a wave's paths before the next, and is the stages' sink.
class Wavefront {
public:
    void render(const Tile& tile, TileCursor cursor, float* sums) {
        sums_ = sums;
        const SceneData& scene = *tile.scene;
        const PacketTracer tracer(tile.trees, scene);
        while (!cursor.atEnd()) {
            startPaths(scene, cursor);
            if (scene.tracer == Tracer::Solid)
                traceSolid(scene, tracer);
            if (scene.tracer == Tracer::Whitted)
                traceWhitted(scene, tracer);
            for (int bounce = 0; !paths_.empty(); ++bounce) {
                tracePaths(scene, tracer, bounce);
                shadeAll<ShadingKind::Opaque>(scene, bounce);
                shadeAll<ShadingKind::Glass>(scene, bounce);
                shadeAll<ShadingKind::Layered>(scene, bounce);
                shadeAll<ShadingKind::Ground>(scene, bounce);
                traceShadows(tracer);
            }
        }
    }

    void add(Flags mask, UInts target, Vec3<Floats> color, Floats fourth) {
        // Whatever a mesh or a material holds, no pixel becomes NaN or infinite.
        const Flags isFinite = abs(color.x + color.y + color.z) < 1e30f;
        const Vec3<Floats> safe = select(isFinite, color, Vec3<Floats>::all(0.0f));
        forEachLane(mask && abs(fourth) < 1e30f, [&](int lane) {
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
    Queue<Arrival, pathsPerWave>& arrivals(ShadingKind kind) { return arrivals_[uint32_t(kind)]; }

    STAGE void startPaths(const SceneData& scene, TileCursor& cursor) {
        // A ground that mirrors turns each path into two.
        const uint32_t most = scene.ground.reflection > 0 ? pathsPerWave / 2 : pathsPerWave;
        for (uint32_t started = 0; started < most && !cursor.atEnd(); started += laneCount) {
            Flags active;
            const SampleAddress<Floats> address = cursor.take(active);
            extend(active, startPath<Floats>(scene, address.pixel, address.sample, address.slot));
        }
    }

    STAGE void traceSolid(const SceneData& scene, const PacketTracer& tracer) {
        paths_.drain([&](const Path<Floats>& path, Flags active) {
            shadeSolid(scene, path, tracer.findHits(path.ray, infinity, stopsAtAllButNearlyClear, active, true), active,
                       *this);
        });
    }

    /// The sink of Whitted mode, whose rays branch.
    struct Branches {
        Wavefront& wavefront;

        void add(Flags mask, UInts target, Vec3<Floats> color, Floats fourth) {
            wavefront.add(mask, target, color, fourth);
        }
        void extend(Flags mask, const Path<Floats>& path) { wavefront.branches_.push(mask && isSound(path.ray), path); }
    };

    STAGE void shadeBranch(const SceneData& scene, const PacketTracer& tracer, const Path<Floats>& path, Flags active,
                           bool isCoherent) {
        Branches sink{*this};
        shadeWhitted(scene, path, tracer.findHits(path.ray, infinity, stopsAtAllButClear, active, isCoherent), active,
                     tracer, sink);
    }

    void traceWhitted(const SceneData& scene, const PacketTracer& tracer) {
        const auto followBranches = [&](std::size_t fewest) {
            for (Flags active{}; branches_.size() >= fewest;) {
                const Path<Floats> path = branches_.pop(active);
                shadeBranch(scene, tracer, path, active, false);
            }
        };
        paths_.drain([&](const Path<Floats>& path, Flags active) {
            shadeBranch(scene, tracer, path, active, true);
            followBranches(laneCount);
        });
        followBranches(1);
    }

    STAGE void tracePaths(const SceneData& scene, const PacketTracer& tracer, int bounce) {
        paths_.drain([&](const Path<Floats>& path, Flags active) {
            const Hit<Floats> hit =
                tracer.findHits(path.ray, infinity, path.sampler.noise(2 * bounce), active, bounce == 0);
            arrive(scene, bounce, path, hit, active, *this);
        });
    }

    template <ShadingKind Kind>
    STAGE void shadeAll(const SceneData& scene, int bounce) {
        arrivals(Kind).drain([&](const Arrival<Floats>& arrival, Flags active) {
            kernel::shade<Kind>(scene, bounce, arrival, active, *this);
        });
    }

    STAGE void traceShadows(const PacketTracer& tracer) {
        shadows_.drain([&](const ShadowRay<Floats>& shadow, Flags active) {
            add(tracer.findClear(shadow, active), shadow.target, shadow.light, 0.0f);
        });
    }

    Queue<Path, pathsPerWave> paths_;
    Queue<Arrival, pathsPerWave> arrivals_[uint32_t(ShadingKind::Count)];
    Queue<ShadowRay, pathsPerWave> shadows_;
    Stack<Path> branches_;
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

void findParts(const Tile& tile, uint32_t sample, uint32_t* parts, float* depths) {
    const SceneData& scene = *tile.scene;
    const PacketTracer tracer(tile.trees, scene);
    for (TileCursor cursor(tile, sample, 1); !cursor.atEnd();) {
        Flags active;
        const SampleAddress<Floats> address = cursor.take(active);
        const Sighting<Floats> seen = partSeen<Floats>(scene, address.pixel, sample, active, tracer);
        forEachLane(active, [&](int lane) {
            parts[laneOf(address.slot, lane)] = laneOf(seen.part, lane);
            depths[laneOf(address.slot, lane)] = laneOf(seen.depth, lane);
        });
    }
}

} // namespace
} // namespace raystage::kernel

const raystage::kernel::KernelModule* raystage_cpu_kernels() {
    static constexpr raystage::kernel::KernelModule module{raystage::kernel::sample, raystage::kernel::findParts};
    return &module;
}
