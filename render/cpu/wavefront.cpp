#include "render/cpu/packets.h"
#include "render/cpu/queue.h"
#include "render/cpu/tile_cursor.h"
#include "render/kernel/path_tracer.h"
#include "render/kernel/photons.h"
#include "render/kernel/probe.h"
#include "render/kernel/solid.h"
#include "render/kernel/whitted.h"

#include <pmmintrin.h>

#include <functional>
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
    void render(const Tile& tile, TileCursor cursor, float* sums, Notes notes) {
        sums_ = sums, notes_ = notes;
        const SceneData& scene = *tile.scene;
        const PacketTracer tracer(tile.trees, scene);
        while (!cursor.atEnd()) {
            startPaths(scene, cursor);
            if (scene.tracer == Tracer::Solid)
                traceSolid(scene, tracer);
            if (scene.tracer == Tracer::Whitted)
                traceWhitted(scene, tracer);
            followPaths(scene, tracer, 0);
        }
    }

    /// Each ray adds to a slot of its own. There must be no more than fit a wave.
    void follow(const Tile& tile, std::span<const Ray<float>> rays, float* sums) {
        sums_ = sums, notes_ = {};
        forEachBatch(rays, [&](const Ray<Floats>& ray, UInts index, Flags active) {
            Path<Floats> path = startPath<Floats>(*tile.scene, {0u, 0u}, index, index);
            path.ray = ray;
            path.pdf = 1e-9f; // which leaves all weight to light sampling
            extend(active, path);
        });
        followPaths(*tile.scene, PacketTracer(tile.trees, *tile.scene), 1);
    }

    void sendPhotons(const Tile& tile, uint32_t firstSample, uint32_t first, uint32_t end, std::vector<Splat>& splats) {
        const SceneData& scene = *tile.scene;
        const PacketTracer tracer(tile.trees, scene);
        for (; first < end; first += pathsPerWave) {
            startPhotons(scene, tracer, firstSample, first, std::min(end, first + pathsPerWave));
            for (int bounce = 0;; ++bounce) {
                shadePhotons<ShadingKind::Glass>(scene, bounce, ShadingKind::Opaque);
                shadePhotons<ShadingKind::Glass>(scene, bounce);
                shadePhotons<ShadingKind::Layered>(scene, bounce);
                shadePhotons<ShadingKind::Ground>(scene, bounce);
                traceSplats(tracer, splats);
                if (paths_.empty())
                    break;
                tracePhotons(scene, tracer, bounce + 1);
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
    void note(Flags mask, const LitPoint<Floats>& point) {
        if (notes_.points)
            forEachLane(mask, [&](int lane) { notes_.points->push_back(recordIn(point, lane)); });
    }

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

    /// Neighbouring rays stay side by side through mirrors and glass, so all are traced as coherent.
    STAGE void shadeBranch(const SceneData& scene, const PacketTracer& tracer, const Path<Floats>& path, Flags active) {
        Branches sink{*this};
        shadeWhitted(scene, path, tracer.findHits(path.ray, infinity, stopsAtAllButClear, active, true), active, tracer,
                     sink);
    }

    void traceWhitted(const SceneData& scene, const PacketTracer& tracer) {
        const auto followBranches = [&](std::size_t fewest) {
            for (Flags active{}; branches_.size() >= fewest;) {
                const Path<Floats> path = branches_.pop(active);
                shadeBranch(scene, tracer, path, active);
            }
        };
        paths_.drain([&](const Path<Floats>& path, Flags active) {
            shadeBranch(scene, tracer, path, active);
            followBranches(laneCount);
        });
        followBranches(1);
    }

    void followPaths(const SceneData& scene, const PacketTracer& tracer, int bounce) {
        for (; !paths_.empty(); ++bounce) {
            tracePaths(scene, tracer, bounce);
            shadeAll<ShadingKind::Opaque>(scene, bounce);
            shadeAll<ShadingKind::Glass>(scene, bounce);
            shadeAll<ShadingKind::Layered>(scene, bounce);
            shadeAll<ShadingKind::Ground>(scene, bounce);
            traceShadows(tracer, bounce > 0 ? notes_.sparks : nullptr);
        }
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

    STAGE void traceShadows(const PacketTracer& tracer, std::vector<Spark>* sparks) {
        shadows_.drain([&](const ShadowRay<Floats>& shadow, Flags active) {
            const Flags isClear = tracer.findClear(shadow, active);
            add(isClear, shadow.target, shadow.light, 0.0f);
            if (!sparks)
                return;
            const Floats toLight = shadow.reach * length(shadow.ray.direction), light = average(shadow.light);
            forEachLane(isClear && light < 1e30f, [&](int lane) {
                sparks->push_back({recordIn(shadow.ray.origin, lane), laneOf(toLight, lane), laneOf(light, lane),
                                   laneOf(shadow.target, lane) / targetsPerPixel});
            });
        });
    }

    STAGE void startPhotons(const SceneData& scene, const PacketTracer& tracer, uint32_t firstSample, uint32_t first,
                            uint32_t end) {
        for (; first < end; first += laneCount)
            startPhoton<Floats>(scene, firstSample, laneNumbers() + first, firstLanes(end - first), tracer, *this);
    }

    STAGE void tracePhotons(const SceneData& scene, const PacketTracer& tracer, int bounce) {
        paths_.drain([&](const Path<Floats>& photon, Flags active) {
            landPhoton(scene, photon,
                       tracer.findHits(photon.ray, infinity, photon.sampler.noise(2 * bounce), active, false), active,
                       *this);
        });
    }

    template <ShadingKind Kind>
    STAGE void shadePhotons(const SceneData& scene, int bounce, ShadingKind queue = Kind) {
        arrivals(queue).drain([&](const Arrival<Floats>& arrival, Flags active) {
            shadePhoton<Kind>(scene, bounce, arrival, active, *this);
        });
    }

    STAGE void traceSplats(const PacketTracer& tracer, std::vector<Splat>& splats) {
        shadows_.drain([&](const ShadowRay<Floats>& shadow, Flags active) {
            forEachLane(tracer.findClear(shadow, active && average(shadow.light) < 1e30f), [&](int lane) {
                splats.push_back({laneOf(shadow.target, lane), recordIn(shadow.light, lane)});
            });
        });
    }

    Queue<Path, pathsPerWave> paths_;
    Queue<Arrival, pathsPerWave> arrivals_[uint32_t(ShadingKind::Count)];
    Queue<ShadowRay, pathsPerWave * mostLightSamples> shadows_;
    Stack<Path> branches_;
    float* sums_ = nullptr;
    Notes notes_{};
};

/// Arithmetic on denormal numbers is very slow, and no picture shows them.
class WithoutDenormals {
public:
    WithoutDenormals() { _mm_setcsr(before_ | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON); }
    WithoutDenormals(const WithoutDenormals&) = delete;
    WithoutDenormals& operator=(const WithoutDenormals&) = delete;
    ~WithoutDenormals() { _mm_setcsr(before_); }

private:
    unsigned before_ = _mm_getcsr();
};

/// Runs `work` with this thread's queues.
void withWavefront(const std::function<void(Wavefront&)>& work) {
    thread_local std::unique_ptr<Wavefront> kept;
    // If the work throws, queues with rays left in them are not kept.
    std::unique_ptr<Wavefront> wavefront = kept ? std::move(kept) : std::make_unique<Wavefront>();
    const WithoutDenormals mode;
    work(*wavefront);
    kept = std::move(wavefront);
}

void sample(const Tile& tile, uint32_t firstSample, uint32_t sampleCount, float* sums, Notes notes) {
    withWavefront(
        [&](Wavefront& wavefront) { wavefront.render(tile, TileCursor(tile, firstSample, sampleCount), sums, notes); });
}

void followRays(const Tile& tile, std::span<const Ray<float>> rays, float* radiances) {
    std::vector<Rgba<float>> sums(targetsPerPixel * rays.size());
    withWavefront([&](Wavefront& wavefront) { wavefront.follow(tile, rays, &sums.front().color.x); });
    for (std::size_t slot = 0; slot < rays.size(); ++slot)
        radiances[slot] = average(sums[slot * targetsPerPixel + Indirect].color);
}

[[gnu::flatten]] void findSurfaces(const Tile& tile, std::span<const Ray<float>> rays,
                                   std::vector<Landing<float>>& landings) {
    const PacketTracer tracer(tile.trees, *tile.scene);
    forEachBatch(rays, [&](const Ray<Floats>& ray, UInts index, Flags active) {
        const Landing<Floats> found = land(*tile.scene, ray, index, active, tracer);
        forEachLane(active, [&](int lane) { landings.push_back(recordIn(found, lane)); });
    });
}

[[gnu::flatten]] void probeLights(const Tile& tile, std::span<const LightProbe<float>> probes, float* answers) {
    const PacketTracer tracer(tile.trees, *tile.scene);
    forEachBatch(probes, [&](const LightProbe<Floats>& probe, UInts index, Flags active) {
        const Floats found = answer(*tile.scene, probe, active, tracer);
        forEachLane(active, [&](int lane) { answers[laneOf(index, lane)] = laneOf(found, lane); });
    });
}

void sendPhotons(const Tile& tile, uint32_t firstSample, uint32_t first, uint32_t count, std::vector<Splat>& splats) {
    withWavefront(
        [&](Wavefront& wavefront) { wavefront.sendPhotons(tile, firstSample, first, first + count, splats); });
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
    using namespace raystage::kernel;
    static constexpr KernelModule module{sample, findParts, followRays, findSurfaces, probeLights, sendPhotons};
    return &module;
}
