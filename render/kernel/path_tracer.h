#pragma once

#include "render/kernel/shading.h"

// The stages of path tracing. `bounce` counts the surfaces that lie behind a path: it is 0 for camera rays.
namespace raystage::kernel {

/// Veach's power heuristic, for the technique whose density is `own`.
template <class F>
KERNEL F powerHeuristic(F own, F other) {
    return 1.0f / (1.0f + square(other / own));
}

/// The weight of light that a bounced ray found at a place. `lightPdf` is without the zone's boost.
template <class F>
KERNEL F bounceWeight(const SceneData& scene, const Path<F>& path, F lightPdf, UInt<F> place, Mask<F> active) {
    if (!scene.bouncesFindLights)
        return select(path.pdf == unrivalled || lightPdf == 0.0f, F(1.0f), F(0.0f));
    if (!scene.aimsAtLights)
        return 1.0f;
    const Zones& zones = scene.lights.zones;
    active = active && lightPdf > 0.0f;
    const F boost = zones.boostAt<F>(path.zone, place, active && path.pdf < unrivalled);
    F weight = powerHeuristic(path.pdf, lightPdf * boost * float(scene.lightSamples));
    if (const Mask<F> isCaustic = active && path.rivalry > 0.0f; any(isCaustic))
        weight = weight * cameraShare(path.rivalry *
                                      rivalDensity(lightPdf * zones.boostAt<F>(anywhere, place, isCaustic), path.pdf));
    return weight;
}

/// The light that rays get from lamps within `reach`, and from the environment if `reach` is infinite.
template <class F>
KERNEL Vec3<F> lightAlong(const SceneData& scene, const Path<F>& path, F reach, Mask<F> active) {
    const Lights& lights = scene.lights;
    Vec3<F> sum = Vec3<F>::all(0.0f);
    const auto add = [&](Mask<F> mask, const Incoming<F>& incoming, UInt<F> place) {
        sum = select(mask, sum + incoming.radiance * bounceWeight(scene, path, incoming.pdf, place, mask), sum);
    };
    if (const Mask<F> escapes = active && reach == infinity; lights.environment.image && any(escapes)) {
        const Vec2<F> uv = lights.environment.uvOf(path.ray.direction);
        add(escapes, lights.environment.at(uv, escapes), lights.environment.placeAt(uv, escapes));
    }
    for (uint32_t index = 0; index < lights.lampBallCount;) {
        const LampBall& ball = lights.lampBalls[index];
        const Mask<F> mayMeet = active && ball.mayMeet(path.ray, reach);
        index = any(mayMeet) ? index + 1 : ball.end;
        if (ball.lamp == LampBall::noLamp || !any(mayMeet))
            continue;
        Incoming<F> incoming{};
        F distance = 0.0f;
        const Lamp<float>& lamp = lights.lamps[ball.lamp];
        const Mask<F> meets = mayMeet && meetLamp(lamp, path.ray.origin, path.ray.direction, reach, incoming, distance);
        if (!any(meets))
            continue;
        if (lamp.shape != sunLamp)
            incoming.radiance = leftAfter(scene, incoming.radiance, path.medium, distance, meets);
        add(meets, incoming, ball.place);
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

/// Adds what rays gathered, and sorts the surfaces that they reached for shading.
template <class F, class Sink>
KERNEL void arrive(const SceneData& scene, int bounce, Path<F> path, Hit<F> hit, Mask<F> active, Sink& sink) {
    const Meeting<F> meets(scene.ground, path.ray, hit, active);
    if (bounce == 0 && scene.wantsGuides)
        sink.add(meets.object, path.targetIn(Albedo), Vec3<F>::all(0.0f), F(1.0f));
    if (bounce == 0)
        addBackground(scene, path, meets, active, infinity, sink);
    else
        gather(scene, bounce, path, hit.distance, meets, active, sink);
    absorb(scene, path, hit.distance, meets.object);

    const auto whose = [&](auto test) { return materialsThat(scene, hit, meets.object, test); };
    if (bounce == 0 && scene.wantsGuides && (scene.hasHoles || scene.hasSeveralKinds)) {
        const Mask<F> isVeil = whose([](const Material& material) { return material.constant.coverage < 1; });
        const Mask<F> isGlass = whose([](const Material& material) { return material.transmits(); });
        sink.add(meets.object && (isVeil || isGlass), path.targetIn(Normal), Vec3<F>::all(0.0f),
                 select(isVeil, F(1.0f), F(-1.0f)));
    }
    const Arrival<F> arrival{path, hit};
    if (bounce == scene.depth) { // such a surface gives only its own light
        sink.shade(ShadingKind::Opaque, whose([](const Material& material) { return material.emits(); }), arrival);
        return;
    }
    sortForShading(scene, arrival, meets.object, sink);
    sink.shade(ShadingKind::Ground, meets.ground, arrival);
}

/// One surface of a path, from which light is gathered and the path goes on.
template <class F, ShadingKind Kind>
class Vertex {
public:
    KERNEL Vertex(const SceneData& scene, int bounce, const Path<F>& path, const Hit<F>& hit,
                  const SurfaceOf<F, Kind>& surface, Mask<F> active)
        : scene_(scene), bounce_(bounce), path_(path), hit_(hit), surface_(surface),
          shading_(surface, -path.ray.direction, *scene.albedos, active), isSharp_(shading_.bsdf.isSharp()),
          aims_(active && !isSharp_), zone_(usesZones() ? scene.lights.zones.find(litPoint(), aims_) : anywhere) {
        // Beyond the four faces of a tumbler, it would starve the light that goes straight through.
        if (bounce < 4)
            shading_.bsdf.favourReflection(isSharp_);
        if (scene.caustics.photons == 0)
            return;
        const Mask<F> isReached = active && scene.ground.liesUnder(surface.position);
        if (bounce == 0) {
            const F rays = scene.camera.densityAt(path.ray.direction, hit.distance) *
                           abs(dot(path.ray.direction, surface.geometricNormal));
            footprint_ = select(isReached && aims_, 1.0f / rays, F(0.0f));
        } else {
            footprint_ = select(isReached && letsPhotonsBy(surface), path.footprint, F(0.0f));
            if (Kind != ShadingKind::Ground)
                photons_ = scene.photonsOn<F>(hit.part, footprint_ > 0.0f) * surface.crowding;
        }
    }

    template <class Sink>
    KERNEL void giveGuides(Sink& sink) const {
        addGuides(path_, surface_, F(1.0f), aims_ && path_.state != 0u, sink);
        if constexpr (requires { sink.note(aims_, litPoint()); })
            if (usesZones())
                sink.note(aims_, litPoint());
    }

    /// Next-event estimation.
    template <class Sink>
    KERNEL void aimAtLight(Sink& sink) const {
        const Lights& lights = scene_.lights;
        if (lights.empty() || !scene_.aimsAtLights || !any(aims_))
            return;
        // Each takes its own part of the first number's range, which keeps the lights stratified.
        const Vec2<UInt<F>> bits = path_.sampler.bits(pairFor(LightDirection, bounce_));
        const uint32_t step = ~0u / scene_.lightSamples + 1;
        for (uint32_t index = 0; index < scene_.lightSamples; ++index)
            aimAt(lights.sample<F>(zone_, surface_.position, {bits.x + index * step, bits.y + index * 0x9e3779b9u},
                                   aims_),
                  sink);
    }

    template <class Sink>
    KERNEL void goOn(Mask<F> active, Sink& sink) const {
        const Vec2<F> extra = path_.sampler.unit(pairFor(RouletteAndRefraction, bounce_));
        const auto [wi, direction, scattering, pdf, isValid] = bounceFor(extra.y);
        const Vec3<F> throughput = path_.throughput * (scattering.value / pdf);

        // Russian roulette. It spares the first bounce, where it would show as noise in direct light, and is mild at
        // mirrors. A ray to a focus has little weight because it will find much.
        const F worth = largest(throughput) * max(pdf / scattering.pdf, 1.0f);
        const F survival =
            bounce_ == 0 ? F(1.0f)
                         : min(sqrt(worth * select(isSharp_, F(max(scene_.patience, 4.0f)), F(scene_.patience))), 1.0f);
        active = active && isValid && largest(throughput) > 0.0f && extra.x < survival && canLeave(wi, direction);

        Path<F> next = path_;
        next.ray = {originFor(wi, direction), direction};
        next.throughput = throughput / survival;
        next.pdf = select(isSharp_, F(unrivalled), scattering.pdf);
        next.state = select(isSharp_, path_.state, UInt<F>(0u));
        next.medium = mediumBeyond(surface_, hit_.part, path_.medium, wi.z < 0.0f);
        next.zone = zone_;
        next.footprint = select(surface_.agreesOn(wi, direction), footprint_, F(0.0f));
        if (bounce_ == 0)
            next.footprint = next.footprint * abs(dot(direction, surface_.geometricNormal)) / scattering.pdf;
        next.rivalry = rivalryTowards(wi, direction);
        sink.extend(active, next);
    }

private:
    template <class Sink>
    KERNEL void aimAt(const LightSample<F>& sample, Sink& sink) const {
        const Lights& lights = scene_.lights;
        const F pdf = sample.incoming.pdf * float(scene_.lightSamples);
        const Vec3<F> wi = shading_.frame.toLocal(sample.direction);
        const Scattering<F> scattering = shading_.bsdf.evaluate(wi);
        Mask<F> active = aims_ && largest(scattering.value) > 0.0f && canLeave(wi, sample.direction);

        // A sample may stray from the place that was picked, and must be weighed as a bounced ray would be.
        const F boost = lights.zones.boostAt<F>(zone_, sample.place, active);
        F weight = scene_.bouncesFindLights ? powerHeuristic(pdf * boost, scattering.pdf) : F(1.0f);
        const F rivalry = rivalryTowards(wi, sample.direction);
        if (const Mask<F> isCaustic = active && rivalry > 0.0f; any(isCaustic)) {
            const F lightPdf = sample.incoming.pdf * lights.zones.boostAt<F>(anywhere, sample.place, isCaustic);
            weight = weight * cameraShare(rivalry * rivalDensity(lightPdf, scattering.pdf));
        }
        Vec3<F> light = path_.throughput * scattering.value *
                        (sample.incoming.radiance * (weight / (sample.density() * float(scene_.lightSamples))));
        if (scene_.hasAbsorption)
            light = leftAfter(scene_, light, mediumBeyond(surface_, hit_.part, path_.medium, wi.z < 0.0f),
                              length(sample.end - surface_.position), active && !sample.isDistant);

        ShadowRay<F> shadow =
            shadowRayTo(sample, originFor(wi, sample.direction), path_.sampler.noise(2 * bounce_ + 1));
        active = active && largest(light) > 0.0f && scene_.ground.lets(shadow.ray, shadow.reach);
        if (Kind == ShadingKind::Ground && bounce_ == 0)
            sink.add(active && !sample.isEmitter, path_.target, Vec3<F>::all(0.0f), average(light));
        shadow.light = limited(scene_, light, bounce_ + 1, scene_.lightSamples);
        shadow.target = path_.targetAfter(bounce_ + 1);
        sink.test(active, shadow);
    }

    struct Bounce {
        Vec3<F> local, world;
        Scattering<F> scattering;
        F pdf; ///< with the foci. Lights are weighed against the BSDF's own.
        Mask<F> isValid;
    };

    KERNEL Bounce bounceFor(F uRefract) const {
        Vec2<F> u = path_.sampler.unit(pairFor(BounceDirection, bounce_));
        Bounce bounce{};
        // What the last ray meets is not lit.
        const ZoneFoci<float>* foci = scene_.lights.zones.foci;
        const bool focuses = foci && bounce_ + 1 < scene_.depth;
        Focusing<F> focusing;
        Mask<F> isFocused{};
        if (focuses) {
            focusing.aim(fetchLanes<ZoneFoci, F>(aims_, [&](int lane) { return foci[laneOf(zone_, lane)]; }),
                         surface_.position, surface_.shadingNormal, shading_.bsdf.matteShare());
            isFocused = focusing.sample(u, bounce.world);
        }
        bounce.local =
            select(isFocused, shading_.frame.toLocal(bounce.world), shading_.bsdf.sample(u, uRefract, bounce.isValid));
        bounce.world = normalize(shading_.frame.toWorld(bounce.local));
        bounce.isValid = bounce.isValid || isFocused;
        bounce.scattering = shading_.bsdf.evaluate(bounce.local);
        bounce.pdf = focuses ? focusing.pdf(bounce.world, bounce.scattering.pdf) : bounce.scattering.pdf;
        return bounce;
    }

    /// Where the camera sees the ground, the light that objects take away counts as much as that which arrives.
    KERNEL bool usesZones() const { return Kind != ShadingKind::Ground || bounce_ > 0; }

    KERNEL LitPoint<F> litPoint() const {
        const Mask<F> transmits = surface_.material.transmission > 0.0f;
        return {surface_.position + surface_.geometricNormal * surface_.clearance, surface_.geometricNormal,
                select(transmits, F(1.0f), F(0.0f))};
    }

    KERNEL F rivalryTowards(Vec3<F> local, Vec3<F> world) const {
        const F cosine = abs(dot(world, surface_.geometricNormal));
        return select(surface_.agreesOn(local, world), footprint_ * photons_ / cosine, F(0.0f));
    }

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
    const Hit<F>& hit_;
    const SurfaceOf<F, Kind>& surface_;
    Shading<F, Kind> shading_;
    Mask<F> isSharp_, aims_;
    UInt<F> zone_;
    F footprint_ = 0.0f, photons_ = 0.0f;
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

template <ShadingKind Kind, class F, class Sink>
KERNEL void shade(const SceneData& scene, int bounce, const Arrival<F>& arrival, Mask<F> active, Sink& sink) {
    Path<F> path = arrival.path;
    const Hit<F>& hit = arrival.hit;
    const Beam<F> beam = beamAt(scene, path, hit.distance);
    const SurfaceOf<F, Kind> surface =
        surfaceOfKind<Kind>(scene, path.ray, hit, beam, active).bentFor(-path.ray.direction);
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
        const F lightPdf = emitterPdf(surface.material.emitterDensity * surface.crowding, hit.distance, cosine);
        const UInt<F> place = scene.lights.placeOf(scene.parts, hit, emits && lightPdf > 0.0f);
        const F weight = bounceWeight(scene, path, lightPdf, place, emits);
        sink.add(emits, path.targetAfter(bounce),
                 limited(scene, path.throughput * surface.material.emission * weight, bounce), F(0.0f));
    }
    if (bounce == scene.depth)
        return;

    const Vertex<F, Kind> vertex(scene, bounce, path, hit, surface, active);
    vertex.giveGuides(sink);
    vertex.aimAtLight(sink);
    vertex.goOn(active, sink);
}

} // namespace raystage::kernel
