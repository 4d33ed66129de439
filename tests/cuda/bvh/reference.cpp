#include "tests/cuda/bvh/reference.h"

#define RAYSTAGE_ONE_LANE
#include "render/cpu/packets.h"
#include "render/kernel/geometry.h"
#include "scenegraph/schema/error.h"

namespace raystage {

using namespace kernel;

namespace {

std::string describe(const Hit<float>& hit) {
    return fmt::format("part {} triangle {} at {} ({}, {})", int(hit.part), hit.triangle, hit.distance,
                       hit.barycentric.x, hit.barycentric.y);
}

} // namespace

Comparison::Comparison(const ObjectTable& table, const BvhData& ours, float rounding)
    : tracer(ours, table), scene_{.parts = table.parts.data(), .hasHoles = true}, rounding_(rounding) {
    embree_.build(table, {});
}

Hit<float> Comparison::expectedFor(const Ray<float>& ray, float reach, uint32_t noise) const {
    return PacketTracer(embree_.trees(), scene_).findHits(ray, reach, noise, true, false);
}

/// A ray that grazes a surface may meet it far along itself, so that is measured across the surface and across the ray.
bool Comparison::areAlike(const Ray<float>& ray, const Hit<float>& a, const Hit<float>& b) const {
    if (a.part != b.part || a.triangle != b.triangle)
        return false;
    if (a.part == noPart)
        return a.distance == b.distance;
    const Geometry<float> first(scene_.parts, ray, a, true), second(scene_.parts, ray, b, true);
    const float depth = (a.distance - b.distance) * dot(ray.direction, first.outward);
    return std::abs(depth) <= rounding_ &&
           length(cross(first.position - second.position, normalize(ray.direction))) <= rounding_;
}

bool Comparison::isBorderline(const Ray<float>& ray, float reach, uint32_t noise, const Hit<float>& found) const {
    SpatialDice dice(1);
    for (int attempt = 0; attempt < 256; ++attempt) {
        const Float3 shift = dice.point() * std::ldexp(rounding_, -(attempt % 6));
        const Hit<float> nearby = expectedFor({ray.origin + shift, ray.direction}, reach, noise);
        if (nearby.part == found.part && nearby.triangle == found.triangle)
            return true;
    }
    return false;
}

bool Comparison::coincide(const Ray<float>& ray, const Hit<float>& found, const Hit<float>& expected) const {
    const bool isSameSurface = found.part == expected.part && found.triangle == expected.triangle;
    if (found.part == noPart || expected.part == noPart || isSameSurface)
        return false;
    const Geometry<float> at(scene_.parts, ray, found, true);
    return std::abs((found.distance - expected.distance) * dot(ray.direction, at.outward)) <= rounding_ &&
           length(ray.origin + ray.direction * found.distance - at.position) <= rounding_;
}

Hit<float> Comparison::check(const Ray<float>& ray, float reach, uint32_t noise) {
    const Hit<float> found = tracer.findHit(ray, reach, noise), expected = expectedFor(ray, reach, noise);
    const bool isClear = tracer.isClear(ray, reach, noise);
    const bool isExpectedClear = PacketTracer(embree_.trees(), scene_).findClear({ray, reach, {}, 0, noise}, true);
    ++rays, hits += found.part != noPart;
    if (areAlike(ray, found, expected) && isClear == isExpectedClear)
        return found;
    if (!isClear && coincide(ray, found, expected))
        ++ties;
    else if (isClear == (found.part == noPart) && isBorderline(ray, reach, noise, found))
        ++borderline;
    else if (failures++ == 0)
        firstFailure = fmt::format("from {} {} {} along {} {} {}: {}, {}; expected {}", ray.origin.x, ray.origin.y,
                                   ray.origin.z, ray.direction.x, ray.direction.y, ray.direction.z, describe(found),
                                   isClear ? "clear" : "blocked", describe(expected));
    return found;
}

} // namespace raystage
