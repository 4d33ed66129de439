#pragma once

#include "render/kernel/bsdf.h"
#include "render/kernel/path.h"

// The stages of path tracing. `bounce` counts the surfaces that lie behind a path: it is 0 for camera rays.
namespace raystage::kernel {

/// Veach's power heuristic, for the technique whose density is `own`.
template <class F>
KERNEL F powerHeuristic(F own, F other) {
    return 1.0f / (1.0f + square(other / own));
}

/// The weight of light that a bounced ray found.
template <class F>
KERNEL F bounceWeight(const SceneData& scene, F bouncePdf, F lightPdf) {
    if (!scene.bouncesFindLights)
        return select(bouncePdf == unrivalled || lightPdf == 0.0f, F(1.0f), F(0.0f));
    return scene.aimsAtLights ? powerHeuristic(bouncePdf, lightPdf) : F(1.0f);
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
KERNEL Vec3<F> lightAlong(const SceneData& scene, const Path<F>& path, F reach, Mask<F> active) {
    const Lights& lights = scene.lights;
    Vec3<F> sum = Vec3<F>::all(0.0f);
    const auto add = [&](Mask<F> mask, const Incoming<F>& incoming) {
        sum = select(mask, sum + incoming.radiance * bounceWeight(scene, path.pdf, incoming.pdf), sum);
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

/// Adds the light that bounced rays found on their way.
template <class F, class Sink>
KERNEL void gather(const SceneData& scene, int bounce, const Path<F>& path, F reach, const Meeting<F>& meets,
                   Mask<F> active, Sink& sink) {
    const bool mayBeFromGround = bounce == 1 && scene.ground.exists;
    if (mayBeFromGround) {
        // The ground mirrors objects and nothing else, so that far from them it shows the backdrop.
        const Mask<F> isMirrored = active && path.addsTo(Indirect);
        sink.add(isMirrored && meets.object, path.target, Vec3<F>::all(0.0f), path.throughput.x);
        active = active && !isMirrored;
    }
    const Vec3<F> light = limited(scene, lightAlong(scene, path, reach, active), bounce);
    F withoutObjects = 0.0f;
    if (mayBeFromGround) {
        const Mask<F> fromGround = active && path.addsTo(OnGround);
        withoutObjects = select(fromGround, average(light), F(0.0f));
        if (const Mask<F> blocked = fromGround && meets.object; any(blocked))
            withoutObjects = select(blocked, average(lightAlong(scene, path, F(infinity), blocked)), withoutObjects);
    }
    sink.add(active && largest(light) + withoutObjects > 0.0f, path.targetAfter(bounce), light, withoutObjects);
    // What a mirror shows of the environment is detail that the denoiser must keep.
    if (const Mask<F> guides = active && meets.nothing && path.state != 0u; any(guides))
        sink.add(guides, path.targetIn(Albedo), saturate(light), F(0.0f));
}

template <class F>
struct MaterialTraits {
    UInt<F> kind, emits, isVeil;
};

/// Adds what rays gathered, and sorts the surfaces that they reached for shading.
template <class F, class Sink>
KERNEL void arrive(const SceneData& scene, int bounce, Path<F> path, Hit<F> hit, Mask<F> active, Sink& sink) {
    const Meeting<F> meets(scene.ground, path.ray, hit, active);
    absorb(scene, path, hit.distance, meets.object);
    if (bounce == 0 && scene.wantsGuides)
        sink.add(meets.object, path.targetIn(Albedo), Vec3<F>::all(0.0f), F(1.0f));
    if (bounce == 0)
        addBackground(scene, path, meets, active, infinity, sink);
    else
        gather(scene, bounce, path, hit.distance, meets, active, sink);

    const bool isLast = bounce == scene.depth; // such a surface gives only its own light
    MaterialTraits<F> traits{};
    const bool marksVeils = bounce == 0 && scene.wantsGuides && scene.hasHoles;
    if (scene.hasSeveralKinds || isLast || marksVeils)
        traits = fetchLanes<MaterialTraits, F>(meets.object, [&](int lane) {
            const Material& material = *scene.parts[laneOf(hit.part, lane)].material;
            return MaterialTraits<float>{uint32_t(material.kind), material.emits(), material.constant.coverage < 1};
        });
    if (marksVeils)
        sink.add(traits.isVeil != 0u, path.targetIn(Normal), Vec3<F>::all(0.0f), F(1.0f));
    const Arrival<F> arrival{path, hit};
    if (isLast) {
        sink.shade(ShadingKind::Opaque, traits.emits != 0u, arrival);
        return;
    }
    for (uint32_t kind = 0; kind < uint32_t(ShadingKind::Ground); ++kind)
        sink.shade(ShadingKind(kind), meets.object && traits.kind == kind, arrival);
    sink.shade(ShadingKind::Ground, meets.ground, arrival);
}

/// One surface of a path, from which light is gathered and the path goes on.
template <class F, ShadingKind Kind, template <class> class Inputs>
class Vertex {
    static constexpr bool isLayered = Kind == ShadingKind::Layered;

public:
    KERNEL Vertex(const SceneData& scene, int bounce, const Path<F>& path, const Surface<F, Inputs>& surface,
                  Mask<F> active)
        : scene_(scene), bounce_(bounce), path_(path), surface_(surface),
          frame_(isLayered ? basisAround(surface.shadingNormal, surface.tangent) : basisAround(surface.shadingNormal)),
          bsdf_(surface.material, frame_.toLocal(-path.ray.direction),
                isLayered ? frame_.toLocal(surface.coatNormal) : Vec3<F>{}, surface.isFront, *scene.albedos, active) {}

    template <class Sink>
    KERNEL void giveGuides(Mask<F> active, Sink& sink) const {
        addGuides(path_, surface_, F(1.0f), active && path_.state != 0u && !bsdf_.isSharp(), sink);
    }

    /// Next-event estimation.
    template <class Sink>
    KERNEL void aimAtLight(Mask<F> active, Sink& sink) const {
        active = active && !bsdf_.isSharp();
        if (scene_.lights.empty() || !scene_.aimsAtLights || !any(active))
            return;
        const LightSample<F> sample =
            scene_.lights.sample(surface_.position, path_.sampler.bits(pairFor(LightDirection, bounce_)), active);
        const Vec3<F> wi = frame_.toLocal(sample.direction);
        const Scattering<F> scattering = bsdf_.evaluate(wi);
        const F weight = scene_.bouncesFindLights ? powerHeuristic(sample.incoming.pdf, scattering.pdf) : F(1.0f);
        const Vec3<F> light =
            path_.throughput * scattering.value * (sample.incoming.radiance * (weight / sample.incoming.pdf));
        active = active && largest(light) > 0.0f && canLeave(wi, sample.direction);

        const Vec3<F> origin = originFor(wi, sample.direction);
        const Ray<F> ray{origin, select(sample.isDistant, sample.direction, sample.end - origin)};
        const F reach = select(sample.isDistant, F(infinity), F(almostThere));
        if (scene_.ground.exists)
            active = active && scene_.ground.distanceAlong(ray) >= reach;
        if (Kind == ShadingKind::Ground && bounce_ == 0)
            sink.add(active && !sample.isEmitter, path_.target, Vec3<F>::all(0.0f), average(light));
        sink.test(active, ShadowRay<F>{ray, reach, limited(scene_, light, bounce_ + 1), path_.targetAfter(bounce_ + 1),
                                       path_.sampler.noise(2 * bounce_ + 1)});
    }

    /// `part` is the one that the surface belongs to.
    template <class Sink>
    KERNEL void goOn(UInt<F> part, Mask<F> active, Sink& sink) const {
        const Vec2<F> extra = path_.sampler.unit(pairFor(RouletteAndRefraction, bounce_));
        Mask<F> isValid;
        const Vec3<F> wi = bsdf_.sample(path_.sampler.unit(pairFor(BounceDirection, bounce_)), extra.y, isValid);
        const Scattering<F> scattering = bsdf_.evaluate(wi);
        const Vec3<F> direction = normalize(frame_.toWorld(wi));
        const Vec3<F> throughput = path_.throughput * (scattering.value / scattering.pdf);

        // Russian roulette. It spares the first bounce and mirrors, where it would show as noise in direct light.
        const Mask<F> isSharp = bsdf_.isSharp();
        const F survival = bounce_ == 0 ? F(1.0f) : select(isSharp, F(1.0f), min(sqrt(largest(throughput)), 1.0f));
        active = active && isValid && largest(throughput) > 0.0f && extra.x < survival && canLeave(wi, direction);

        Path<F> next = path_;
        next.ray = {originFor(wi, direction), direction};
        next.throughput = throughput / survival;
        next.pdf = select(isSharp, F(unrivalled), scattering.pdf);
        next.state = select(isSharp, path_.state, UInt<F>(0u));
        next.medium = mediumBeyond(surface_, part, path_.medium, wi.z < 0.0f);
        sink.extend(active, next);
    }

private:
    /// A shading normal must not turn light that was let through back to the side that it came from.
    KERNEL Mask<F> canLeave(Vec3<F> local, Vec3<F> world) const {
        return local.z > 0.0f || dot(world, surface_.geometricNormal) < 0.0f;
    }

    KERNEL Vec3<F> originFor(Vec3<F> local, Vec3<F> world) const {
        return select(local.z > 0.0f, surface_.originAbove(world), surface_.originBelow());
    }

    const SceneData& scene_;
    int bounce_;
    const Path<F>& path_;
    const Surface<F, Inputs>& surface_;
    Basis<F> frame_;
    Bsdf<F, Kind> bsdf_;
};

/// Where the camera sees the ground, a second path looks for the objects that it mirrors.
template <class F, class Sink>
KERNEL void mirrorInGround(const Ground& ground, Path<F> path, Vec3<F> position, Mask<F> active, Sink& sink) {
    const Vec2<F> u = path.sampler.unit(BounceDirection);
    const Vec3<F> wo = -path.ray.direction;
    const Vec3<F> wi = reflect(
        wo, Ggx<F>::of(ground.roughness).sampleVisibleNormal(wo, u.x, sphericalDirection(F(1.0f), F(0.0f), u.y)));
    path.ray = {position, {wi.x, wi.y, abs(wi.z)}};
    path.throughput = Vec3<F>::all(ground.reflection);
    path.target = path.targetIn(Indirect);
    sink.extend(active, path);
}

template <ShadingKind Kind, template <class> class Inputs, class F, class Sink>
KERNEL void shadeWith(const SceneData& scene, int bounce, Path<F> path, const Hit<F>& hit, Mask<F> active, Sink& sink) {
    const Beam<F> beam = beamAt(scene, path, hit.distance);
    const Surface<F, Inputs> surface = Kind == ShadingKind::Ground
                                           ? groundAt<Inputs>(scene.ground, path.ray, hit.distance)
                                           : surfaceAt<Inputs>(scene.parts, path.ray, hit, beam, active);
    path.beamWidth = beam.width;
    if (Kind == ShadingKind::Ground && bounce == 0) {
        if (scene.ground.reflection > 0 && scene.depth > 1)
            mirrorInGround(scene.ground, path, surface.position, active, sink);
        path.target = path.targetIn(OnGround);
        path.state = 0u;
    }
    if (Kind == ShadingKind::Glass || Kind == ShadingKind::Layered)
        absorbOnTheWayOut(scene, path, hit, active && !surface.isFront);

    if (const Mask<F> emits = active && largest(surface.material.emission) > 0.0f; any(emits)) {
        const F cosine = dot(surface.geometricNormal, path.ray.direction);
        const F weight =
            bounceWeight(scene, path.pdf, emitterPdf(surface.material.emitterDensity, hit.distance, cosine));
        sink.add(emits, path.targetAfter(bounce),
                 limited(scene, path.throughput * surface.material.emission * weight, bounce), F(0.0f));
    }
    if (bounce == scene.depth)
        return;

    const Vertex<F, Kind, Inputs> vertex(scene, bounce, path, surface, active);
    vertex.giveGuides(active, sink);
    vertex.aimAtLight(active, sink);
    vertex.goOn(hit.part, active, sink);
}

template <ShadingKind Kind, class F, class Sink>
KERNEL void shade(const SceneData& scene, int bounce, const Arrival<F>& arrival, Mask<F> active, Sink& sink) {
    if constexpr (Kind == ShadingKind::Layered)
        shadeWith<Kind, FullInputs>(scene, bounce, arrival.path, arrival.hit, active, sink);
    else
        shadeWith<Kind, BaseInputs>(scene, bounce, arrival.path, arrival.hit, active, sink);
}

} // namespace raystage::kernel
