#include "render/compile/light_table.h"

#include "render/compile/emitters.h"
#include "render/compile/lamp_balls.h"
#include "render/compile/lamps.h"
#include "render/compile/opposite_faces.h"
#include "render/compile/sky.h"

#include <tbb/parallel_sort.h>

#include <algorithm>
#include <numeric>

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
    for (const auto& [count, materials] : bySize) {
        total += count * materials.size();
        if (total > mostTriangles)
            break;
        for (const Material* material : materials)
            sampled[material] = powerPerArea(*material);
    }
    return sampled;
}

std::vector<kernel::Lamp<float>> lampsOf(const Scene& scene) {
    std::vector<kernel::Lamp<float>> lamps;
    std::ranges::transform(visibleNodes(scene, Family::Light), std::back_inserter(lamps), compileLamp);
    if (scene.world().get(keys::world::environment) == EnvironmentKind::Sky)
        lamps.push_back(sunOf(scene.world()));
    std::erase_if(lamps, [](const kernel::Lamp<float>& lamp) { return powerOf(lamp) == 0; });
    return lamps;
}

LightCluster clusterOf(const kernel::Lamp<float>& lamp) {
    if (lamp.shape == kernel::sunLamp)
        return {lamp.axes.z, kernel::square(lamp.radius) / 2, float(powerOf(lamp)), true};
    const kernel::Float3 corner = lamp.axes.x + lamp.axes.y;
    return {lamp.position, lamp.shape == kernel::sphereLamp ? kernel::square(lamp.radius) : dot(corner, corner) / 3,
            float(powerOf(lamp))};
}

} // namespace

LightTable::LightTable(const Scene& scene, const EnvironmentMap& environment, const ObjectTable& objects,
                       MaterialTable& materials)
    : environment_(environment.view(scene.world())), lamps_(lampsOf(scene)) {
    const std::vector<const kernel::Part*> glowing = glowingParts(objects);
    const std::map<const Material*, double> sampled = sampledMaterials(glowing);
    std::vector<LightTree::Leaf> leaves;
    leaves.reserve(lamps_.size());
    for (const kernel::Lamp<float>& lamp : lamps_)
        leaves.push_back({0, clusterOf(lamp)});
    // Where each emitter's place is to go. A triangle with no area is no emitter.
    std::vector<std::uint32_t> slots;
    firstEmitters_.resize(sampled.empty() ? 0 : objects.parts.size());
    for (const kernel::Part* part : glowing) {
        const auto found = sampled.find(part->material);
        if (found == sampled.end())
            continue;
        const std::uint32_t first = firstEmitters_[part - objects.parts.data()] = emitterPlaces_.size();
        emitterPlaces_.resize(first + part->triangleCount);
        for (std::uint32_t triangle = 0; triangle < part->triangleCount; ++triangle) {
            const kernel::Emitter emitter = emitterOf(*part, triangle);
            const double power = found->second * areaOf(emitter);
            if (!std::isnormal(float(power)) || !std::isfinite(average(centreOf(emitter))))
                continue;
            emitters_.push_back(emitter);
            emitters_.back().opposite = emitters_.size() - 1;
            leaves.push_back({0, {centreOf(emitter), size2Of(emitter), float(power)}});
            slots.push_back(first + triangle);
        }
    }

    pairOppositeFaces(emitters_);

    tree_.addRoot(environment_);
    const double sharePerWatt = layOut(leaves);
    std::vector<kernel::LampBall> balls;
    for (std::size_t entry = 0; entry < leaves.size(); ++entry) {
        const std::uint32_t light = chosen_[entry], place = leaves[entry].cluster.firstPlace;
        if (light >= lamps_.size())
            emitters_[light - lamps_.size()].place = emitterPlaces_[slots[light - lamps_.size()]] = place;
        else if (const kernel::LampBall ball = ballAround(lamps_[light], light, place); ball.radius > 0)
            balls.push_back(ball);
    }
    lampBalls_ = lampTreeOf(balls);
    for (auto& [id, material] : materials.all())
        material.constant.emitterDensity = sampled.contains(&material) ? sampled.at(&material) * sharePerWatt : 0;
    shareByPower();
}

double LightTable::layOut(std::vector<LightTree::Leaf>& leaves) {
    if (leaves.empty())
        return 0;
    LightTree::assignKeys(leaves);
    chosen_.resize(leaves.size());
    std::iota(chosen_.begin(), chosen_.end(), 0);
    const auto rank = [&](std::uint32_t light) {
        return std::tuple(leaves[light].cluster.isDistant, leaves[light].key, light);
    };
    tbb::parallel_sort(chosen_, [&](std::uint32_t a, std::uint32_t b) { return rank(a) < rank(b); });

    // Suns and nearby lights, whose powers have different units, get half of the places each.
    std::array<double, 2> totals{};
    for (const LightTree::Leaf& leaf : leaves)
        totals.at(leaf.cluster.isDistant) += leaf.cluster.power;
    const auto sharePerUnit = [&](bool isDistant) {
        return totals.at(isDistant) > 0 ? (totals.at(!isDistant) > 0 ? 0.5 : 1) / totals.at(isDistant) : 0;
    };
    std::vector<LightTree::Leaf> ordered;
    std::vector<double> shares;
    ordered.reserve(leaves.size());
    for (const std::uint32_t light : chosen_) {
        const LightCluster& cluster = ordered.emplace_back(leaves[light]).cluster;
        shares.push_back(cluster.power * sharePerUnit(cluster.isDistant));
        if (light < lamps_.size())
            lamps_[light].probability = shares.back();
    }
    choice_ = DistributionTable(shares);
    const std::uint32_t* starts = choice_.view().starts;
    for (std::size_t entry = 0; entry < ordered.size(); ++entry) {
        // The last place marks a zone's unused stretches.
        const auto placeOf = [](std::uint32_t start) {
            return kernel::placesPerHalf + std::min(start, kernel::placesPerHalf - 1);
        };
        ordered[entry].cluster.firstPlace = placeOf(starts[entry]);
        ordered[entry].cluster.placeCount = placeOf(starts[entry + 1]) - placeOf(starts[entry]);
    }
    leaves = std::move(ordered);
    const auto suns = std::ranges::partition_point(leaves, [](const auto& leaf) { return !leaf.cluster.isDistant; });
    tree_.addRoot({leaves.begin(), suns});
    tree_.addRoot({suns, leaves.end()});
    return sharePerUnit(false);
}

/// The power of distant and of nearby lights cannot be compared without knowing where they shine, so each group gets
/// half of the samples.
void LightTable::shareByPower() {
    std::vector<LightCluster> roots;
    double distantPower = 0;
    for (const std::uint32_t root : tree_.roots())
        distantPower += roots.emplace_back(tree_[root]).isDistant ? tree_[root].power : 0;
    std::vector<double> weights;
    weights.reserve(roots.size());
    for (const LightCluster& root : roots)
        weights.push_back(root.isDistant ? root.power / distantPower : 1);
    if (!roots.empty())
        anywhere_ = zoneOf(roots, weights);
}

kernel::Lights LightTable::view() const {
    return {.zones = {.all = tree_.roots().empty() ? nullptr : &anywhere_, .count = 1},
            .environment = environment_,
            .choice = choice_.view(),
            .chosen = chosen_.data(),
            .lamps = lamps_.data(),
            .lampBalls = lampBalls_.data(),
            .lampCount = std::uint32_t(lamps_.size()),
            .lampBallCount = std::uint32_t(lampBalls_.size()),
            .emitters = emitters_.data(),
            .emitterPlaces = emitterPlaces_.data(),
            .firstEmitters = firstEmitters_.data(),
            .emitterPlaceCount = std::uint32_t(emitterPlaces_.size()),
            .partCount = std::uint32_t(firstEmitters_.size())};
}

} // namespace raystage
