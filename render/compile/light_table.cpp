#include "render/compile/light_table.h"

#include "render/compile/lamps.h"
#include "render/compile/sky.h"

#include <algorithm>

namespace raystage {
namespace {

using kernel::Material;

/// What a square metre gives off from both sides. A map counts by its average, but never for nothing.
double powerPerArea(const Material& material) {
    const float least = 0.01f * average(material.constant.emission) * material.constant.coverage;
    return 2 * kernel::pi * std::max(average(averageEmission(material)), least);
}

std::vector<const kernel::Part*> glowingParts(const ObjectTable& objects) {
    std::vector<const kernel::Part*> glowing;
    for (const auto& [material, parts] : objects.partsByMaterial)
        if (objects.parts[parts.front()].material->emits())
            for (const std::uint32_t part : parts)
                glowing.push_back(&objects.parts[part]);
    return glowing;
}

/// The power per area of the materials that light samples aim at. Instancing can make more glowing triangles than
/// memory holds; the materials with the most are then left for bounced rays to find, which is noisier but as right.
std::map<const Material*, double> sampledMaterials(std::span<const kernel::Part* const> glowing) {
    constexpr std::uint64_t mostTriangles = 4'000'000;
    std::map<const Material*, std::uint64_t> triangles;
    for (const kernel::Part* part : glowing)
        triangles[part->material] += part->triangleCount;
    std::map<std::uint64_t, std::vector<const Material*>> bySize;
    for (const auto& [material, count] : triangles)
        bySize[count].push_back(material);

    std::map<const Material*, double> sampled;
    std::uint64_t total = 0;
    for (const auto& [count, materials] : bySize)
        if (total += count* materials.size(); total <= mostTriangles)
            for (const Material* material : materials)
                sampled[material] = powerPerArea(*material);
    return sampled;
}

std::vector<kernel::Lamp<float>> lampsOf(const Scene& scene) {
    std::vector<kernel::Lamp<float>> lamps;
    std::ranges::transform(visibleLights(scene), std::back_inserter(lamps), compileLamp);
    if (scene.world().get(keys::world::environment) == EnvironmentKind::Sky)
        lamps.push_back(sunOf(scene.world()));
    std::erase_if(lamps, [](const kernel::Lamp<float>& lamp) { return powerOf(lamp) == 0; });
    return lamps;
}

kernel::Emitter emitterOf(const kernel::Part& part, std::uint32_t triangle) {
    const auto& [m, translation] = part.toWorld;
    if (part.isSphere())
        return {translation, m, &part};
    const auto [a, b, c] = part.triangles[triangle];
    const kernel::Float3* p = part.positions;
    return {m.toWorld(p[a]) + translation, {m.toWorld(p[b] - p[a]), m.toWorld(p[c] - p[a])}, &part, triangle};
}

} // namespace

double areaOf(const kernel::Emitter& emitter) {
    const kernel::Float3 normal = cross(emitter.axes.x, emitter.axes.y);
    if (emitter.part->isSphere())
        return 4 * kernel::pi * std::pow(std::abs(dot(normal, emitter.axes.z)), 2.0 / 3);
    return dot(normal, normalizeAnyLength(normal)) / 2;
}

kernel::Float3 averageEmission(const Material& material) {
    // A footprint far larger than the map reads its average.
    const kernel::Part whole{.material = &material};
    return kernel::MapReader<float>(material, &whole, {}, {{0.5f, 0.5f}, {1e3f, 0}, {0, 1e3f}}, 1, true).emission() *
           material.constant.coverage;
}

LightTable::LightTable(const Scene& scene, const EnvironmentMap& environment, const ObjectTable& objects,
                       MaterialTable& materials)
    : environment_(environment.view(scene.world())), lamps_(lampsOf(scene)) {
    // The power of distant and of nearby lights cannot be compared without knowing where they shine, so each group
    // gets half of the samples.
    std::vector<double> powers;
    double distantPower = 0, nearbyPower = 0;
    const auto count = [&](double power, bool isDistant) {
        powers.push_back(power);
        (isDistant ? distantPower : nearbyPower) += power;
    };
    count(4 * kernel::pi * environment.averageRadiance() * environment_.strength, true);

    for (const kernel::Lamp<float>& lamp : lamps_)
        count(powerOf(lamp), lamp.shape == kernel::sunLamp);

    const std::vector<const kernel::Part*> glowing = glowingParts(objects);
    const std::map<const Material*, double> sampled = sampledMaterials(glowing);
    for (const kernel::Part* part : glowing) {
        const auto found = sampled.find(part->material);
        for (std::uint32_t triangle = 0; found != sampled.end() && triangle < part->triangleCount; ++triangle) {
            const kernel::Emitter emitter = emitterOf(*part, triangle);
            if (const double power = found->second * areaOf(emitter); std::isnormal(power)) {
                emitters_.push_back(emitter);
                count(power, false);
            }
        }
    }

    const int groups = int(distantPower > 0) + int(nearbyPower > 0);
    const auto chanceOf = [&](double power, bool isDistant) {
        const double total = isDistant ? distantPower : nearbyPower;
        return total > 0 ? power / (groups * total) : 0;
    };
    auto power = powers.begin();
    environment_.probability = *power = chanceOf(*power, true);
    for (kernel::Lamp<float>& lamp : lamps_) {
        ++power;
        lamp.probability = *power = chanceOf(*power, lamp.shape == kernel::sunLamp);
    }
    std::for_each(++power, powers.end(), [&](double& emitterPower) { emitterPower = chanceOf(emitterPower, false); });
    for (auto& [id, material] : materials.all())
        material.constant.emitterDensity = sampled.contains(&material) ? chanceOf(sampled.at(&material), false) : 0;
    if (groups > 0)
        choice_ = DistributionTable(powers);
}

kernel::Lights LightTable::view() const {
    return {choice_.view(), environment_, lamps_.data(), std::uint32_t(lamps_.size()), emitters_.data()};
}

} // namespace raystage
