#include "render/compile/light_table.h"

#include "render/compile/lamps.h"

#include <algorithm>

namespace raystage {
namespace {

using kernel::Material;

/// What a square metre gives off from both sides. A map counts by its average, but never for nothing.
double powerPerArea(const Material& material) {
    if (!material.emits())
        return 0;
    constexpr int probes = 32;
    double sum = 0;
    for (int y = 0; y < probes; ++y)
        for (int x = 0; x < probes; ++x)
            sum += average(material.emissionAt({(x + 0.5f) / probes, (y + 0.5f) / probes}));
    const double radiance = std::max(sum / (probes * probes), 0.01 * average(material.constant.emission));
    return 2 * kernel::pi * radiance * material.alpha;
}

/// The power per area of the materials that light samples aim at. Instancing can make more glowing triangles than
/// memory holds; the materials with the most are then left for bounced rays to find, which is noisier but as right.
std::map<const Material*, double> sampledMaterials(const ObjectTable& objects) {
    constexpr std::uint64_t mostTriangles = 4'000'000;
    std::map<const Material*, std::uint64_t> triangles;
    for (const kernel::Part& part : objects.parts)
        if (part.material->emits())
            triangles[part.material] += part.triangleCount;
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

kernel::Emitter emitterOf(const kernel::Part& part, std::uint32_t triangle) {
    const auto [toWorld, p, normals, uv] = cornersOf(part, triangle);
    const auto& m = toWorld.linear;
    return {m.toWorld(p[0]) + toWorld.translation,
            m.toWorld(p[1] - p[0]),
            m.toWorld(p[2] - p[0]),
            {uv[0], uv[1], uv[2]},
            part.material};
}

} // namespace

LightTable::LightTable(const Scene& scene, const EnvironmentMap& environment, const ObjectTable& objects,
                       MaterialTable& materials)
    : environment_(environment.view(scene.world())) {
    // The power of distant and of nearby lights cannot be compared without knowing where they shine, so each group
    // gets half of the samples.
    std::vector<double> powers;
    double distantPower = 0, nearbyPower = 0;
    const auto count = [&](double power, bool isDistant) {
        powers.push_back(power);
        (isDistant ? distantPower : nearbyPower) += power;
    };
    count(4 * kernel::pi * environment.averageRadiance() * environment_.strength, true);

    for (const PlacedNode& light : visibleNodes(scene, Family::Light))
        if (const kernel::Lamp<float> lamp = compileLamp(light); powerOf(lamp) > 0)
            count(powerOf(lamps_.emplace_back(lamp)), lamp.shape == kernel::sunLamp);

    const std::map<const Material*, double> sampled = sampledMaterials(objects);
    for (const kernel::Part& part : objects.parts) {
        const auto found = sampled.find(part.material);
        for (std::uint32_t triangle = 0; found != sampled.end() && triangle < part.triangleCount; ++triangle) {
            const kernel::Emitter emitter = emitterOf(part, triangle);
            const kernel::Float3 normal = cross(emitter.edge1, emitter.edge2);
            if (const double power = found->second * dot(normal, normalizeAnyLength(normal)) / 2;
                std::isnormal(power)) {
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
