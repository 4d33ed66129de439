#include "render/engine/surfaces.h"

#include "render/compile/conversions.h"
#include "render/cpu/ray_recorder.h"
#include "render/engine/masks.h"
#include "render/kernel/probe.h"

namespace raystage {
namespace {

std::vector<std::string> namesOf(const Scene& scene, const std::vector<Id>& ids) {
    std::vector<std::string> names;
    for (const Id id : ids) {
        const Entity* entity = scene.find(id);
        names.push_back(!entity
                            ? "default"
                            : (entity->name().empty() ? fmt::format("{} {}", entity->info().key, fmt::underlying(id))
                                                      : entity->name()));
    }
    return names;
}

} // namespace

SurfaceMap findSurfaces(Renderer& renderer, const std::stop_token& stop) {
    const std::size_t pixels = std::size_t(renderer.data().camera.width) * renderer.data().camera.height;
    SurfaceMap map{std::vector<Id>(pixels), std::vector<std::uint16_t>(pixels), std::vector<float>(pixels)};
    renderer.findParts(kernel::centreSample, 1, stop, [&](std::size_t pixel, auto parts, float depth) {
        map.nodes[pixel] = parts[0] == kernel::noPart ? Id::None : renderer.objects().nodes[parts[0]];
        map.depths[pixel] = depth;
        if (parts[0] != kernel::noPart)
            map.materialSlots[pixel] = renderer.objects().slotOf(parts[0]);
    });
    return map;
}

std::vector<TracedRay> traceRays(Renderer& renderer, const Shot& shot, int sample) {
    const kernel::SceneData data = renderer.dataFor(shot);
    if (shot.mode == Mode::Whitted)
        sample %= int(data.gridSide * data.gridSide);
    std::vector<TracedRay> rays;
    for (const kernel::RecordedRay& ray : kernel::recordRays({&data, renderer.cpu().trees(), 0, 0, 1, 1}, sample)) {
        const auto idIn = [&](const std::vector<Id>& ids) {
            return ray.part == kernel::noPart ? Id::None : ids[ray.part];
        };
        rays.push_back({RayKind(ray.kind), ray.depth, toGlm(ray.ray.origin), toGlm(ray.ray.direction), ray.length,
                        idIn(renderer.objects().nodes), idIn(renderer.objects().materials), toGlm(ray.normal),
                        ray.isBlocked, toGlm(ray.contribution)});
    }
    return rays;
}

void addSurfacePasses(Picture& picture, Renderer& renderer, const Scene& scene) {
    constexpr int mostSamples = 64;
    picture.passes.push_back({"depth", "Z", findSurfaces(renderer).depths});
    Masks objects("CryptoObject", namesOf(scene, renderer.objects().nodes), picture.pixels.size());
    Masks materials("CryptoMaterial", namesOf(scene, renderer.objects().materials), picture.pixels.size());
    const int samples =
        renderer.data().tracer == kernel::Tracer::Path ? std::min(renderer.samples(), mostSamples) : renderer.samples();
    renderer.findParts(0, samples, {}, [&](std::size_t pixel, auto parts, float) {
        objects.set(pixel, parts);
        materials.set(pixel, parts);
    });
    objects.moveInto(picture);
    materials.moveInto(picture);
}

} // namespace raystage
