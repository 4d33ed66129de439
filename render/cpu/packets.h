#pragma once

#include "render/cpu/batch.h"
#include "render/cpu/kernel_module.h"
#include "render/kernel/path.h"

#include <embree4/rtcore.h>

#include <bit>
#include <tuple>

namespace raystage::kernel {

/// Traces a batch of rays as one Embree packet.
class PacketTracer {
public:
    PacketTracer(Trees trees, const SceneData& scene) : trees_(trees), scene_(scene) {}

    /// `isCoherent` promises that the rays run side by side, as a camera's do.
    [[gnu::noinline, gnu::flatten]] Hit<Floats> findHits(const Ray<Floats>& ray, Floats reach, UInts noise,
                                                         Flags active, bool isCoherent) const {
        Context context(scene_.parts);
        auto arguments = argumentsWith<RTCIntersectArguments>(context, isCoherent);
        UInts sphere = noPart;
        traceSpheres(trees_.spheres, ray, reach, active, [&](Flags meets, Floats distance, uint32_t part) {
            reach = select(meets, distance, reach), sphere = select(meets, UInts(part), sphere);
        });
        Packet packet{pack(ray, reach, noise)};
        packet.geometry = sphere, packet.instance = RTC_INVALID_GEOMETRY_ID;
        const UInts valid = select(active, UInts(~0u), UInts(0u));
        callFitting(std::tuple(rtcIntersect1, rtcIntersect4, rtcIntersect8, rtcIntersect16), valid, packet, arguments);
        return {packet.rays.reach, packet.barycentric, partOf(packet.instance, packet.geometry), packet.triangle};
    }

    [[gnu::noinline, gnu::flatten]] Flags findClear(const ShadowRay<Floats>& shadow, Flags active) const {
        traceSpheres(trees_.spheres, shadow.ray, shadow.reach, active,
                     [&](Flags meets, Floats, uint32_t) { active = active && !meets; });
        if (!any(active))
            return active;
        Context context(scene_.parts);
        auto arguments = argumentsWith<RTCOccludedArguments>(context, false);
        Rays rays = pack(shadow.ray, shadow.reach, shadow.noise);
        const UInts valid = select(active, UInts(~0u), UInts(0u));
        callFitting(std::tuple(rtcOccluded1, rtcOccluded4, rtcOccluded8, rtcOccluded16), valid, rays, arguments);
        return active && rays.reach >= 0.0f;
    }

private:
    // Embree's packet layouts, in our own types.
    struct alignas(std::max<std::size_t>(16, alignof(Floats))) Rays {
        Vec3<Floats> origin;
        Floats start;
        Vec3<Floats> direction;
        Floats time, reach;
        UInts mask, noise, flags;
    };
    struct Packet {
        Rays rays;
        Vec3<Floats> normal;
        Vec2<Floats> barycentric;
        UInts triangle, geometry, instance, instanceInArray;
    };

    struct Context : RTCRayQueryContext {
        explicit Context(const Part* allParts) : parts(allParts) { rtcInitRayQueryContext(this); }
        const Part* parts;
    };

    static Rays pack(const Ray<Floats>& ray, Floats reach, UInts noise) {
        return {ray.origin, 0.0f, ray.direction, 0.0f, reach, ~0u, noise, 0u};
    }

    /// An instance has the ID of its first part, and the geometries in it count on from there.
    template <class U>
    static U partOf(U instance, U geometry) {
        return select(instance == RTC_INVALID_GEOMETRY_ID, geometry, instance + geometry);
    }

    template <class Arguments>
    Arguments argumentsWith(Context& context, bool isCoherent) const {
        Arguments arguments{};
        arguments.flags = isCoherent ? RTC_RAY_QUERY_FLAG_COHERENT : RTC_RAY_QUERY_FLAG_INCOHERENT;
        arguments.feature_mask = RTC_FEATURE_FLAG_ALL;
        arguments.context = &context;
        arguments.filter = scene_.hasHoles ? passThroughHoles : nullptr;
        return arguments;
    }

    /// Calls the one of the functions for 1, 4, 8 and 16 rays that fits this module.
    template <class Data, class Arguments>
    void callFitting(auto functions, const UInts& valid, Data& data, Arguments& arguments) const {
        for (RTCScene tree : {trees_.resting, trees_.moving})
            if (tree)
                call(std::get<std::bit_width(laneCount / 4u)>(functions), reinterpret_cast<const int*>(&valid), tree,
                     data, arguments);
    }

    template <class EmbreeData, class Data, class Arguments>
    void call(void (*trace)(const int*, RTCScene, EmbreeData*, Arguments*), const int* valid, RTCScene tree, Data& data,
              Arguments& arguments) const {
        static_assert(sizeof(EmbreeData) == sizeof(Data));
        trace(valid, tree, reinterpret_cast<EmbreeData*>(&data), &arguments);
    }

    template <class EmbreeData, class Data, class Arguments>
    void call(void (*trace)(RTCScene, EmbreeData*, Arguments*), const int* valid, RTCScene tree, Data& data,
              Arguments& arguments) const {
        static_assert(sizeof(EmbreeData) == sizeof(Data));
        if (*valid != 0)
            trace(tree, reinterpret_cast<EmbreeData*>(&data), &arguments);
    }

    [[gnu::flatten]] static void passThroughHoles(const RTCFilterFunctionNArguments* query) {
        const Part* parts = static_cast<const Context*>(query->context)->parts;
        const unsigned n = query->N;
        for (unsigned i = 0; i < n; ++i) {
            if (query->valid[i] == 0)
                continue;
            Hit<float> hit{0,
                           {RTCHitN_u(query->hit, n, i), RTCHitN_v(query->hit, n, i)},
                           partOf(RTCHitN_instID(query->hit, n, i, 0), RTCHitN_geomID(query->hit, n, i)),
                           RTCHitN_primID(query->hit, n, i)};
            if (parts[hit.part].isSphere()) { // one with holes is an instance, so its normal is in its own space
                const Float3 normal{RTCHitN_Ng_x(query->hit, n, i), RTCHitN_Ng_y(query->hit, n, i),
                                    RTCHitN_Ng_z(query->hit, n, i)};
                const Float3 direction{RTCRayN_dir_x(query->ray, n, i), RTCRayN_dir_y(query->ray, n, i),
                                       RTCRayN_dir_z(query->ray, n, i)};
                hit.barycentric = sphereUv(normalize(normal));
                hit.triangle = dot(normal, direction) > 0; // its two faces stop rays independently
            }
            if (!stopsRay(parts, hit, RTCRayN_id(query->ray, n, i)))
                query->valid[i] = 0;
        }
    }

    Trees trees_;
    const SceneData& scene_;
};

} // namespace raystage::kernel
