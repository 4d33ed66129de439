#include "render/cpu/ray_recorder.h"

#define RAYSTAGE_ONE_LANE
#include "render/cpu/packets.h"
#include "render/kernel/path_tracer.h"
#include "render/kernel/solid.h"
#include "render/kernel/whitted.h"

#include <array>
#include <utility>

namespace raystage::kernel {
namespace {

/// A sink that takes each ray to its end at once. It also stands between Whitted mode and its shadow rays.
class Recorder {
    using Kind = RecordedRay::Kind;

public:
    Recorder(const Tile& tile, std::vector<RecordedRay>& rays)
        : scene_(*tile.scene), tracer_(tile.trees, scene_), rays_(rays) {}

    void run(const Path<float>& fromCamera) {
        // Glass within glass doubles Whitted's rays at each surface.
        constexpr std::size_t mostRays = 2000;
        for (waiting_ = {{fromCamera, Kind::Camera, 0}}; !waiting_.empty() && rays_.size() < mostRays;) {
            const Waiting next = waiting_.back();
            waiting_.pop_back();
            follow(next);
        }
    }

    void add(bool active, uint32_t target, Float3 color, float /*fourth*/) {
        if (active && target != Albedo && target != Normal && target != BehindGround)
            rays_[current_].contribution = rays_[current_].contribution + color;
    }

    void shade(ShadingKind kind, bool active, const Arrival<float>& arrival) {
        constexpr std::array stages{
            kernel::shade<ShadingKind::Opaque, float, Recorder>, kernel::shade<ShadingKind::Glass, float, Recorder>,
            kernel::shade<ShadingKind::Layered, float, Recorder>, kernel::shade<ShadingKind::Ground, float, Recorder>};
        if (active)
            stages.at(std::size_t(kind))(scene_, rays_[current_].depth, arrival, true, *this);
    }

    void test(bool active, const ShadowRay<float>& shadow) {
        if (findClear(shadow, active))
            rays_.back().contribution = shadow.light;
    }

    void extend(bool active, const Path<float>& path) {
        if (!active)
            return;
        const RecordedRay& last = rays_[current_];
        Kind kind = Kind::Refraction;
        if (scene_.tracer == Tracer::Whitted && std::cmp_equal(path.state, last.depth))
            kind = Kind::CutOut;
        else if (dot(path.ray.direction, last.normal) > 0) // a matte surface picks no direction more densely than 1/pi
            kind = path.pdf > 1 ? Kind::Reflection : Kind::Diffuse;
        waiting_.push_back({path, kind, last.depth + int(kind != Kind::CutOut)});
    }

    bool findClear(const ShadowRay<float>& shadow, bool active) const {
        if (!active)
            return false;
        const Hit<float> hit = tracer_.findHits(shadow.ray, shadow.reach, shadow.noise, true, false);
        const bool isBlocked = hit.part != noPart;
        rays_.push_back({.kind = Kind::Shadow,
                         .depth = rays_[current_].depth + 1,
                         .ray = {shadow.ray.origin, normalize(shadow.ray.direction)},
                         .length = hit.distance * length(shadow.ray.direction),
                         .part = hit.part,
                         .isBlocked = isBlocked});
        return !isBlocked;
    }

    Hit<float> findHits(const Ray<float>& ray, float reach, uint32_t noise, bool active, bool isCoherent) const {
        return tracer_.findHits(ray, reach, noise, active, isCoherent);
    }

private:
    struct Waiting {
        Path<float> path;
        Kind kind;
        int depth;
    };

    void follow(const Waiting& next) {
        const auto& [path, kind, depth] = next;
        const uint32_t noises[] = {path.sampler.noise(2 * depth), stopsAtAllButClear, stopsAtAllButNearlyClear};
        const Hit<float> hit = tracer_.findHits(path.ray, infinity, noises[uint32_t(scene_.tracer)], true, false);
        Hit<float> nearest = hit;
        const Meeting<float> meets(scene_.ground, path.ray, nearest, true);
        current_ = rays_.size();
        RecordedRay& record =
            rays_.emplace_back(kind, depth, path.ray, nearest.distance, meets.object ? hit.part : noPart);
        if (meets.object)
            record.normal = surfaceAt<BaseInputs>(scene_.parts, path.ray, hit, beamAt(scene_, path, hit.distance), true)
                                .shadingNormal;
        else if (meets.ground)
            record.normal = {0, 0, 1};

        if (scene_.tracer == Tracer::Path)
            arrive(scene_, depth, path, hit, true, *this);
        else if (scene_.tracer == Tracer::Whitted)
            shadeWhitted(scene_, path, hit, true, *this, *this);
        else
            shadeSolid(scene_, path, hit, true, *this);
    }

    const SceneData& scene_;
    PacketTracer tracer_;
    std::vector<RecordedRay>& rays_;
    std::vector<Waiting> waiting_;
    std::size_t current_ = 0;
};

} // namespace

std::vector<RecordedRay> recordRays(const Tile& tile, uint32_t sample) {
    std::vector<RecordedRay> rays;
    Recorder(tile, rays).run(startPath<float>(*tile.scene, {tile.x, tile.y}, sample, 0));
    return rays;
}

} // namespace raystage::kernel
