#include "render/engine/survey/glares.h"

#include "render/engine/survey/dice.h"

#include <algorithm>

namespace raystage {

using namespace kernel;

std::vector<Glare> findGlares(const LightTree& lights, std::uint32_t seed, std::uint32_t count,
                              const FindSurfaces& find) {
    const auto root = std::ranges::find_if(lights.roots(), [&](std::uint32_t node) { return !lights[node].isDistant; });
    if (root == lights.roots().end())
        return {};
    Dice dice(seed);
    std::vector<Ray<float>> rays;
    std::vector<const LightCluster*> sources;
    while (rays.size() < count) {
        const LightCluster* source = &lights[*root];
        while (source->firstChild != 0) {
            const LightCluster& first = lights[source->firstChild];
            source = dice.unit() * source->power < first.power ? &first : &lights[source->firstChild + 1];
        }
        const Float3 direction = sampleSphere(Float2{dice.unit(), dice.unit()});
        rays.push_back({source->centre + direction * (0.05f * std::sqrt(source->size2)), direction});
        sources.push_back(source);
    }
    std::vector<Landing<float>> landings;
    find(rays, landings);

    std::vector<Glare> glares;
    for (const auto& [point, distance, ray] : landings) {
        // The lights around the source add to the glare, as the other triangles of a bulb do.
        const LightCluster* around = &lights[*root];
        const std::uint32_t place = sources[ray]->firstPlace;
        const float reach2 = square(distance) + sources[ray]->size2;
        while (around->firstChild != 0 && around->size2 > reach2)
            around = &lights[around->firstChild + std::uint32_t(lights[around->firstChild + 1].firstPlace <= place)];
        if (const float radiance = around->power / reach2; std::isnormal(radiance))
            glares.push_back({point, {point.position, std::sqrt(reach2), std::sqrt(radiance)}});
    }
    return glares;
}

} // namespace raystage
