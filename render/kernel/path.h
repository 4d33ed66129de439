#pragma once

#include "render/kernel/scene_data.h"

// What passes between the stages of a wavefront. The stages hand these to a back end's `Sink`, which has:
//   add(mask, target, colour, fourth)  adds to one layer of a pixel
//   shade(kind, mask, Arrival)         queues a surface for `shade<kind>`
//   test(mask, ShadowRay)              adds the ray's light to its target unless something is in its way
//   extend(mask, Path)                 queues a ray for the next bounce
// and, if it wants to know where light is gathered:
//   note(mask, LitPoint)
namespace raystage::kernel {

/// Stands for the density of a direction that light sampling could not have picked.
inline constexpr float unrivalled = 1e18f;

template <class F>
struct Path {
    Ray<F> ray;
    Vec3<F> throughput;
    F pdf;          ///< with which the last surface picked this direction
    F beamWidth;    ///< at the ray's origin
    UInt<F> target; ///< the layer of the pixel that it adds to
    UInt<F> medium; ///< the part that the ray is inside, or `noPart`
    UInt<F> state;  ///< in path mode, whether it has yet to give guides; in Whitted mode, the surfaces behind it
    UInt<F> zone;   ///< from which the last surface aimed at lights
    /// The ratio of caustics.h is `footprint` times the casters' terms, and `rivalry` times the light's. Both are 0 if
    /// no photon could come this way.
    F footprint, rivalry;
    Sampler<F> sampler;

    KERNEL Mask<F> addsTo(Layer layer) const { return (target & (targetsPerPixel - 1)) == uint32_t(layer); }
    KERNEL UInt<F> targetIn(Layer layer) const { return (target & ~(targetsPerPixel - 1)) + uint32_t(layer); }

    /// Where light goes that has been scattered this many times.
    KERNEL UInt<F> targetAfter(int scatterings) const {
        return scatterings == 1 ? target : select(addsTo(Direct), targetIn(scatterings == 0 ? Seen : Indirect), target);
    }
};

template <class F>
struct Arrival {
    Path<F> path;
    Hit<F> hit;
};

template <class F>
struct ShadowRay {
    Ray<F> ray;
    F reach; ///< in lengths of the direction
    Vec3<F> light;
    UInt<F> target, noise;
};

/// A shadow ray to a point ends this share of the way there, clear of any wall that the point lies in.
inline constexpr float almostThere = 0.9999f;

template <class F>
KERNEL ShadowRay<F> shadowRayTo(const LightSample<F>& light, Vec3<F> origin, UInt<F> noise) {
    return {.ray = {origin, select(light.isDistant, light.direction, light.end - origin)},
            .reach = select(light.isDistant, F(infinity), F(almostThere)),
            .noise = noise};
}

/// What each pair of a sample's dimensions is for. The camera has the first two, and each bounce the other three.
enum Purpose : uint32_t { PixelPosition, LensPosition, LightDirection, BounceDirection, RouletteAndRefraction };

KERNEL uint32_t pairFor(Purpose purpose, int bounce) {
    return purpose + 3 * bounce;
}

/// The centre of one cell of a grid over the pixel, relative to the pixel's centre.
template <class F>
KERNEL Vec2<F> gridOffset(UInt<F> sample, uint32_t side) {
    const F place = (toFloat(sample) + 0.5f) / float(side), row = floor(place);
    return {(toFloat(sample) - row * float(side) + 0.5f) / float(side) - 0.5f, (row + 0.5f) / float(side) - 0.5f};
}

/// A camera path. `slot` numbers the pixel among those that the back end is adding to.
template <class F>
KERNEL Path<F> startPath(const SceneData& scene, Vec2<UInt<F>> pixel, UInt<F> sample, UInt<F> slot) {
    const Camera& camera = scene.camera;
    // Outside path mode every pixel has the same pattern, which leaves the picture free of noise.
    const bool isRandom = scene.tracer == Tracer::Path;
    const UInt<F> inPicture = (pixel.y + camera.top) * camera.wholeWidth + pixel.x + camera.left;
    const Sampler<F> sampler = isRandom ? Sampler<F>::of(inPicture, sample, scene.seed) : Sampler<F>::of(0u, sample, 0);
    const Vec2<F> offset = scene.tracer == Tracer::Whitted ? gridOffset<F>(sample, scene.gridSide)
                                                           : sampleFilter(camera.filter, sampler.unit(PixelPosition));
    Ray<F> ray = camera.rayThrough(camera.centreOf<F>(pixel) + offset);
    if (camera.apertureRadius > 0)
        ray = camera.defocus(ray, sampler.unit(LensPosition));
    return {.ray = ray,
            .throughput = Vec3<F>::all(1.0f),
            .pdf = unrivalled,
            .beamWidth = camera.isOrthographic ? camera.sampleSpacing : 0,
            .target = slot * targetsPerPixel + uint32_t(Direct),
            .medium = noPart,
            .state = uint32_t(isRandom && scene.wantsGuides),
            .sampler = sampler};
}

/// The beam widens as if every surface on its way were flat and polished.
template <class F>
KERNEL Beam<F> beamAt(const SceneData& scene, const Path<F>& path, F distance) {
    return {path.beamWidth + distance * (scene.camera.isOrthographic ? 0 : scene.camera.sampleSpacing),
            scene.tracer == Tracer::Path ? 1 : 8};
}

/// Which of the lanes hit a material that passes a test.
template <class F, class Test>
KERNEL Mask<F> materialsThat(const SceneData& scene, const Hit<F>& hit, Mask<F> active, Test test) {
    return fetchWords<F>(
               active, [&](int lane) -> uint32_t { return test(*scene.parts[laneOf(hit.part, lane)].material); }) != 0u;
}

/// What a ray meets first.
template <class F>
struct Meeting {
    Mask<F> object, ground, nothing;

    /// Shortens the hit to the ground where that is nearer. Where an object rests on the ground, the object is seen.
    KERNEL Meeting(const Ground& floor, const Ray<F>& ray, Hit<F>& hit, Mask<F> active) {
        const F toGround = floor.exists ? floor.distanceAlong(ray) : F(infinity);
        ground = active && toGround < hit.distance * 0.99999f;
        object = active && !ground && hit.part != noPart;
        nothing = active && !ground && !object;
        hit.distance = select(ground, toGround, hit.distance);
    }
};

/// Gives the pixel its alpha, and the environment behind it. `limit` is the brightest that can show.
template <class F, class Sink>
KERNEL void addBackground(const SceneData& scene, const Path<F>& path, const Meeting<F>& meets, Mask<F> active,
                          float limit, Sink& sink) {
    Vec3<F> behind = Vec3<F>::all(0.0f);
    if (const Mask<F> misses = active && !meets.object; scene.showsEnvironment && any(misses))
        behind = select(misses,
                        each(scene.lights.environment.from(path.ray.direction, misses).radiance,
                             [&](F x) { return min(x, limit); }),
                        behind);
    const F alpha = select(meets.nothing, F(float(scene.showsEnvironment)), F(1.0f));
    sink.add(active, select(meets.ground, path.targetIn(BehindGround), path.targetIn(Seen)), behind * path.throughput,
             alpha * path.throughput.x);
}

template <class F, template <class> class Inputs, class Sink>
KERNEL void addGuides(const Path<F>& path, const Surface<F, Inputs>& surface, F weight, Mask<F> active, Sink& sink) {
    if (!any(active))
        return;
    sink.add(active, path.targetIn(Albedo), saturate(path.throughput * surface.material.baseColor), F(0.0f));
    sink.add(active, path.targetIn(Normal), surface.shadingNormal * weight, F(0.0f));
}

/// The ground as a Lambertian surface.
template <template <class> class Inputs, class F>
KERNEL Surface<F, Inputs> groundAt(const Ground& ground, const Ray<F>& ray, F distance) {
    Surface<F, Inputs> surface{};
    surface.position = ray.origin + ray.direction * distance;
    surface.position.z = ground.height;
    surface.geometricNormal = surface.shadingNormal = {0.0f, 0.0f, 1.0f};
    surface.isFront = surface.shadingNormal.z > 0.0f;
    surface.material.baseColor = spread<F>(ground.color);
    surface.material.roughness = surface.material.ior = 1.0f;
    return surface;
}

/// What is left of light after a distance in a medium, which may be `noPart`.
template <class F>
KERNEL Vec3<F> leftAfter(const SceneData& scene, Vec3<F> light, UInt<F> medium, F distance, Mask<F> active) {
    const Mask<F> isInside = active && medium != noPart;
    return scene.hasAbsorption && any(isInside) ? light * transmittanceInside(scene.parts, medium, distance, isInside)
                                                : light;
}

/// Takes from a path's throughput what the glass that it went through absorbed.
template <class F>
KERNEL void absorb(const SceneData& scene, Path<F>& path, F distance, Mask<F> active) {
    path.throughput = leftAfter(scene, path.throughput, path.medium, distance, active);
}

/// A ray that meets a glass from behind was inside it, also if it started there or came out of something within it.
template <class F>
KERNEL void absorbOnTheWayOut(const SceneData& scene, Path<F>& path, const Hit<F>& hit, Mask<F> isFromBehind) {
    if (const Mask<F> isUnknown = isFromBehind && path.medium == noPart; scene.hasAbsorption && any(isUnknown))
        path.throughput = path.throughput * transmittanceInside(scene.parts, hit.part, hit.distance, isUnknown);
}

/// The part that a ray is inside after a surface of `part`.
template <class F, template <class> class Inputs>
KERNEL UInt<F> mediumBeyond(const Surface<F, Inputs>& surface, UInt<F> part, UInt<F> before, Mask<F> passesThrough) {
    Mask<F> isSolid = surface.material.transmission > 0.0f;
    if constexpr (std::is_same_v<Inputs<F>, FullInputs<F>>)
        isSolid = isSolid && surface.material.isThin == 0u;
    const UInt<F> beyond = select(surface.isFront, part, UInt<F>(noPart));
    return select(isSolid, select(passesThrough, beyond, select(surface.isFront, before, part)), before);
}

} // namespace raystage::kernel
