#pragma once

#include "render/kernel/bsdf.h"
#include "render/kernel/path.h"

// The stages of path tracing. `bounce` counts the surfaces that lie behind a path: it is 0 for camera rays.
namespace raystage::kernel {

/// Veach's power heuristic, for the technique whose density is `own`.
template <class F>
KERNEL F misWeight(F own, F other) {
    return 1.0f / (1.0f + square(other / own));
}

/// Applies the clamp to light that has been scattered this many times.
template <class F>
KERNEL Vec3<F> limited(const SceneData& scene, Vec3<F> light, int scatterings) {
    if (scatterings < 2 || scene.clamp == infinity)
        return light;
    return light * min(scene.clamp / max(largest(light), tiny), 1.0f);
}

/// The light that rays get from lamps within `reach`, and from the environment if `reach` is infinite.
template <class F>
KERNEL Vec3<F> lightAlong(const Lights& lights, const Path<F>& path, F reach, Mask<F> active) {
    Vec3<F> sum = Vec3<F>::all(0.0f);
    const auto add = [&](Mask<F> mask, const Incoming<F>& incoming) {
        sum = select(mask, sum + incoming.radiance * misWeight(path.pdf, incoming.pdf), sum);
    };
    if (const Mask<F> escapes = active && reach == infinity; lights.environment.image && any(escapes))
        add(escapes, lights.environment.from(path.ray.direction, escapes));
    for (uint32_t index = 0; index < lights.lampCount; ++index) {
        Incoming<F> incoming{};
        const Mask<F> meets =
            active && meetLamp(lights.lamps[index], path.ray.origin, path.ray.direction, reach, incoming);
        if (any(meets))
            add(meets, incoming);
    }
    return sum * path.throughput;
}

/// Gives the pixel its alpha and its backdrop, and turns paths that reach the ground towards the ground's layer.
template <class F, class Sink>
KERNEL void arriveFromCamera(const SceneData& scene, Path<F>& path, Mask<F> atObject, Mask<F> atGround, Mask<F> active,
                             Sink& sink) {
    Vec3<F> behind = Vec3<F>::all(0.0f);
    if (const Mask<F> misses = active && !atObject; any(misses))
        behind = select(misses, backgroundOf(scene, path.ray.direction, misses), behind);
    sink.add(active, select(atGround, path.target + uint32_t(BehindGround), path.target), behind,
             select(atObject || atGround, F(1.0f), F(scene.background.alpha)));
    path.target = select(atGround, path.target + uint32_t(OnGround), path.target);
}

template <class F>
struct MaterialTraits {
    UInt<F> transmits, emits;
};

/// Adds what rays gathered on their way, and sorts the surfaces that they reached for shading.
template <class F, class Sink>
KERNEL void arrive(const SceneData& scene, int bounce, Path<F> path, Hit<F> hit, Mask<F> active, Sink& sink) {
    // Where an object rests on the ground, the object is seen.
    const F toGround = scene.ground.exists ? scene.ground.distanceAlong(path.ray) : F(infinity);
    const Mask<F> atGround = active && toGround < hit.distance * 0.99999f;
    const Mask<F> atObject = active && !atGround && hit.part != noPart;
    hit.distance = select(atGround, toGround, hit.distance);

    if (bounce == 0) {
        arriveFromCamera(scene, path, atObject, atGround, active, sink);
    } else {
        const Vec3<F> light = limited(scene, lightAlong(scene.lights, path, hit.distance, active), bounce);
        F withoutObjects = 0.0f;
        if (bounce == 1 && scene.ground.exists) {
            const Mask<F> fromGround = active && (path.target & (targetsPerPixel - 1)) == uint32_t(OnGround);
            withoutObjects = select(fromGround, average(light), F(0.0f));
            if (const Mask<F> blocked = fromGround && atObject; any(blocked))
                withoutObjects =
                    select(blocked, average(lightAlong(scene.lights, path, F(infinity), blocked)), withoutObjects);
        }
        sink.add(active && largest(light) + withoutObjects > 0.0f, path.target, light, withoutObjects);
    }

    const bool isLast = bounce == scene.depth; // such a surface gives only its own light
    MaterialTraits<F> traits{};
    if (scene.hasGlass || isLast)
        traits = fetchLanes<MaterialTraits, F>(atObject, [&](int lane) {
            const Material& material = *scene.parts[laneOf(hit.part, lane)].material;
            return MaterialTraits<float>{material.transmits(), material.emits()};
        });
    const Arrival<F> arrival{path, hit};
    if (isLast) {
        sink.shade(ShadingKind::Opaque, traits.emits != 0u, arrival);
        return;
    }
    sink.shade(ShadingKind::Opaque, atObject && traits.transmits == 0u, arrival);
    sink.shade(ShadingKind::Glass, traits.transmits != 0u, arrival);
    sink.shade(ShadingKind::Ground, atGround, arrival);
}

template <class F>
KERNEL Surface<F> groundAt(const Ground& ground, const Ray<F>& ray, F distance) {
    Surface<F> surface{};
    surface.position = ray.origin + ray.direction * distance;
    surface.position.z = ground.height;
    surface.geometricNormal = surface.shadingNormal = {0.0f, 0.0f, 1.0f};
    surface.material.baseColor = spread<F>(ground.color);
    surface.material.roughness = surface.material.ior = 1.0f;
    return surface;
}

/// One surface of a path, from which light is gathered and the path goes on.
template <class F, ShadingKind Kind>
class Vertex {
public:
    KERNEL Vertex(const SceneData& scene, int bounce, const Path<F>& path, const Surface<F>& surface, Mask<F> active)
        : scene_(scene), bounce_(bounce), path_(path), surface_(surface), frame_(basisAround(surface.shadingNormal)),
          bsdf_(surface.material, frame_.toLocal(-path.ray.direction), surface.isFront, *scene.albedos, active) {}

    /// Next-event estimation.
    template <class Sink>
    KERNEL void aimAtLight(Mask<F> active, Sink& sink) const {
        active = active && !bsdf_.isSharp();
        if (scene_.lights.empty() || !any(active))
            return;
        const LightSample<F> sample =
            scene_.lights.sample(surface_.position, path_.sampler.bits(pairFor(LightDirection, bounce_)), active);
        const Vec3<F> wi = frame_.toLocal(sample.direction);
        const Scattering<F> scattering = bsdf_.evaluate(wi);
        const F weight = misWeight(sample.incoming.pdf, scattering.pdf) / sample.incoming.pdf;
        const Vec3<F> light = path_.throughput * scattering.value * (sample.incoming.radiance * weight);
        active = active && largest(light) > 0.0f && sidesAgree(wi, sample.direction);

        const Vec3<F> origin = surface_.originToward(sample.direction);
        const Ray<F> ray{origin, select(sample.isDistant, sample.direction, sample.end - origin)};
        const F reach = select(sample.isDistant, F(infinity), F(0.9999f));
        if (scene_.ground.exists)
            active = active && scene_.ground.distanceAlong(ray) >= reach;
        if (Kind == ShadingKind::Ground && bounce_ == 0)
            sink.add(active && !sample.isEmitter, path_.target, Vec3<F>::all(0.0f), average(light));
        sink.test(active, ShadowRay<F>{ray, reach, limited(scene_, light, bounce_ + 1), path_.target,
                                       path_.sampler.noise(2 * bounce_ + 1)});
    }

    template <class Sink>
    KERNEL void goOn(Mask<F> active, Sink& sink) const {
        const Vec2<F> extra = path_.sampler.unit(pairFor(RouletteAndRefraction, bounce_));
        Mask<F> isValid;
        const Vec3<F> wi = bsdf_.sample(path_.sampler.unit(pairFor(BounceDirection, bounce_)), extra.y, isValid);
        const Scattering<F> scattering = bsdf_.evaluate(wi);
        const Vec3<F> direction = normalize(frame_.toWorld(wi));
        const Vec3<F> throughput = path_.throughput * (scattering.value / scattering.pdf);

        // Russian roulette. It spares the first bounce and mirrors, where it would show as noise in direct light.
        const Mask<F> isSharp = bsdf_.isSharp();
        const F survival = bounce_ == 0 ? F(1.0f) : select(isSharp, F(1.0f), min(sqrt(largest(throughput)), 1.0f));
        active = active && isValid && largest(throughput) > 0.0f && extra.x < survival && sidesAgree(wi, direction);
        sink.extend(active, Path<F>{{surface_.originToward(direction), direction},
                                    throughput / survival,
                                    select(isSharp, F(unrivalled), scattering.pdf),
                                    path_.target,
                                    path_.sampler});
    }

private:
    /// A shading normal must not let reflected light through the real surface.
    KERNEL Mask<F> sidesAgree(Vec3<F> local, Vec3<F> world) const {
        return local.z * dot(world, surface_.geometricNormal) > 0.0f;
    }

    const SceneData& scene_;
    int bounce_;
    const Path<F>& path_;
    const Surface<F>& surface_;
    Basis<F> frame_;
    Bsdf<F, Kind == ShadingKind::Glass> bsdf_;
};

template <ShadingKind Kind, class F, class Sink>
KERNEL void shade(const SceneData& scene, int bounce, const Arrival<F>& arrival, Mask<F> active, Sink& sink) {
    const auto& [path, hit] = arrival;
    const Surface<F> surface = Kind == ShadingKind::Ground ? groundAt(scene.ground, path.ray, hit.distance)
                                                           : surfaceAt(scene.parts, hit, -path.ray.direction, active);

    if (const Mask<F> emits = active && largest(surface.material.emission) > 0.0f; any(emits)) {
        const F cosine = dot(surface.geometricNormal, path.ray.direction);
        const F weight = misWeight(path.pdf, emitterPdf(surface.material.emitterDensity, hit.distance, cosine));
        sink.add(emits, path.target, limited(scene, path.throughput * surface.material.emission * weight, bounce),
                 F(0.0f));
    }
    if (bounce == scene.depth)
        return;

    const Vertex<F, Kind> vertex(scene, bounce, path, surface, active);
    vertex.aimAtLight(active, sink);
    vertex.goOn(active, sink);
}

} // namespace raystage::kernel
