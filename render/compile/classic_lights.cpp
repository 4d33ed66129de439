#include "render/compile/classic_lights.h"

#include "render/compile/conversions.h"
#include "render/compile/emitters.h"
#include "render/compile/glow_clusters.h"
#include "render/compile/images.h"
#include "render/compile/lamps.h"
#include "render/compile/panorama.h"
#include "render/compile/sky.h"

namespace raystage {
namespace {

using namespace kernel;

constexpr float hardEdge = 1e9f;

ClassicLight equivalentOf(const Lamp<float>& lamp) {
    if (lamp.shape == sunLamp)
        return distantLight(lamp.axes.z, lamp.strength);
    const bool isFlat = lamp.shape != sphereLamp;
    ClassicLight light = pointLight(lamp.position, isFlat ? lamp.strength * areaOfFlat(lamp) : lamp.strength);
    light.axis = lamp.axes.z;
    light.cosCutoff = isFlat ? 0 : lamp.cosSpot;
    light.cutoffSharpness = isFlat ? hardEdge : lamp.spotSharpness;
    if (isFlat) {
        light.attenuation.x = areaOfFlat(lamp) * invPi; // exact on the axis of a disc
        light.even = 0;
        light.focused = light.exponent = 1;
    }
    return light;
}

ClassicLight lightOf(const PlacedNode& placed) {
    using namespace keys::light;
    const Entity& node = *placed.node;
    ClassicLight light = equivalentOf(compileLamp(placed));
    if (!node.get(classic))
        return light;
    light.ambient = toKernel(node.get(ambient));
    light.diffuse = toKernel(node.get(diffuse));
    light.specular = toKernel(node.get(specular));
    light.attenuation = toKernel(node.get(attenuation));
    if (node.kind == Kind::SpotLight) {
        light.cutoffSharpness = hardEdge;
        light.even = 0;
        light.focused = 1;
        light.exponent = node.get(spotExponent);
    }
    return light;
}

} // namespace

ClassicLights::ClassicLights(const Scene& scene, const EnvironmentMap& environment, const LightTable& physical)
    : globalAmbient_(toKernel(scene.world().get(keys::world::ambient))) {
    for (const PlacedNode& light : visibleNodes(scene, Family::Light))
        lights_.push_back(lightOf(light));
    if (scene.world().get(keys::world::environment) == EnvironmentKind::Sky)
        lights_.push_back(equivalentOf(sunOf(scene.world())));
    if (const Environment view = environment.view(scene.world()); view.image)
        addEnvironment(view, environment.averageRadiance());
    addEmitters(physical.emitters());
}

void ClassicLights::addEnvironment(const Environment& environment, double averageRadiance) {
    // Radiance up to a little over the average is ambient. What stands out above that has a direction.
    constexpr int columns = 128, rows = 64;
    const Texels cells = resized(*environment.image, columns, rows);
    const auto& values = std::get<std::vector<float>>(cells.values);
    const float level = 1.25 * averageRadiance;
    std::vector<Glow> bright;
    glm::dvec3 ambient(0);
    for (int row = 0; row < rows; ++row) {
        const float solidAngle = 2 * pi * (std::cos(pi * row / rows) - std::cos(pi * (row + 1) / rows)) / columns;
        for (int column = 0; column < columns; ++column) {
            const float* cell = &values[std::size_t(4) * (row * columns + column)];
            const Float3 radiance{cell[0], cell[1], cell[2]};
            const float ambientShare = min(level / average(radiance), 1.0f);
            const glm::dvec3 flux = toGlm(radiance) * double(solidAngle * environment.strength);
            ambient += flux * double(ambientShare / (4 * pi));
            if (ambientShare < 1)
                bright.push_back({toGlm(environment.axes.toWorld(
                                      toKernel(panoramaDirection((column + 0.5f) / columns, (row + 0.5f) / rows)))),
                                  flux * (1.0 - ambientShare)});
        }
    }
    skyAmbient_ = toKernel(ambient);

    constexpr std::size_t mostLights = 4;
    constexpr double narrowEnough = 0.4; // radians
    for (const Glow& glow : clusterGlows(std::move(bright), mostLights, narrowEnough)) {
        // The more a cluster's directions differ, the shorter their mean, and the more of its light is ambient.
        const float focus = length(glow.position);
        lights_.push_back(distantLight(normalize(toKernel(glow.position)), toKernel(glow.strength) * focus));
        skyAmbient_ = skyAmbient_ + toKernel(glow.strength) * ((1 - focus) / (4 * pi));
    }
}

void ClassicLights::addEmitters(std::span<const Emitter> emitters) {
    std::vector<Glow> glows;
    std::map<const Material*, Float3> radiances;
    for (const Emitter& emitter : emitters) {
        const Material& material = *emitter.part->material;
        if (material.constant.isPhong) // as in OpenGL, its emission lights nothing else
            continue;
        const auto [known, isNew] = radiances.try_emplace(&material);
        if (isNew)
            known->second = averageEmission(material);
        const Float3 normal = emitter.part->isSphere() ? Float3() : cross(emitter.axes.x, emitter.axes.y);
        const double area = areaOf(emitter);
        glows.push_back({toGlm(centreOf(emitter)), toGlm(known->second) * area, toGlm(normalizeAnyLength(normal)), area,
                         size2Of(emitter)});
    }

    constexpr std::size_t mostLights = 48;
    for (const Glow& glow : clusterGlows(std::move(glows), mostLights)) {
        // A flat patch shines by the cosine, to both sides. A closed one shows a quarter of its area all round.
        ClassicLight& light = lights_.emplace_back(pointLight(toKernel(glow.position), toKernel(glow.strength)));
        const float flatness = length(glow.normal);
        light.emitterRadius = 2 * std::sqrt(glow.size2);
        light.axis = normalize(toKernel(glow.normal));
        light.focused = flatness;
        light.exponent = 1;
        light.even = (1 - flatness) / 4;
        light.attenuation.x = flatness * glow.area * invPi;
    }
}

ClassicLighting ClassicLights::view(const Entity& render) const {
    using namespace keys::render;
    return {.lights = lights_.data(),
            .lightCount = uint32_t(lights_.size()),
            .globalAmbient = globalAmbient_,
            .skyAmbient = skyAmbient_,
            .ambient = render.get(showAmbient),
            .diffuse = render.get(showDiffuse),
            .specular = render.get(showSpecular),
            .shadows = render.get(showShadows),
            .reflection = render.get(showReflection),
            .refraction = render.get(showRefraction)};
}

} // namespace raystage
