#include "render/compile/glow_clusters.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <span>

namespace raystage {
namespace {

struct Cluster {
    Cluster(std::span<Glow> glows, double radius) : members(glows) {
        const auto weightOf = [](const Glow& glow) { return glow.strength.r + glow.strength.g + glow.strength.b; };
        double concentration = 0;
        for (const Glow& glow : members) {
            whole.strength += glow.strength;
            concentration += glow.area > 0 ? weightOf(glow) * weightOf(glow) / glow.area : 0;
        }
        // The area that gives most of the light, so that a large, faint patch does not count.
        whole.area = concentration > 0 ? weightOf(whole) * weightOf(whole) / concentration : 0;
        for (const Glow& glow : members) {
            whole.position += glow.position * (weightOf(glow) / weightOf(whole));
            whole.size2 += glow.size2 * (weightOf(glow) / weightOf(whole));
            whole.normal += glow.normal * (weightOf(glow) / weightOf(whole));
        }
        for (const Glow& glow : members)
            variance += (glow.position - whole.position) * (glow.position - whole.position) *
                        (weightOf(glow) / weightOf(whole));
        // Patches that lie about as close together as their area allows are one lamp.
        const double spread = variance.x + variance.y + variance.z;
        whole.size2 += spread;
        error = spread > std::max(radius * radius, whole.area) ? spread * weightOf(whole) : 0;
    }

    std::span<Glow> members;
    Glow whole;
    glm::dvec3 variance{0};
    double error;
};

} // namespace

std::vector<Glow> clusterGlows(std::vector<Glow> glows, std::size_t most, double radius) {
    std::erase_if(glows, [](const Glow& glow) { return glow.strength == glm::dvec3(0); });
    if (glows.empty())
        return {};
    std::vector<Cluster> clusters{{glows, radius}};
    while (clusters.size() < most) {
        Cluster& worst = *std::ranges::max_element(clusters, {}, &Cluster::error);
        if (worst.error == 0)
            break;
        const glm::dvec3 v = worst.variance;
        const int axis = v.x >= v.y && v.x >= v.z ? 0 : (v.y >= v.z ? 1 : 2);
        const std::span<Glow> all = worst.members;
        const std::size_t above = std::ranges::partition(all, [&](const Glow& glow) {
                                      return glow.position[axis] < worst.whole.position[axis];
                                  }).size();
        if (above == 0 || above == all.size()) {
            worst.error = 0;
            continue;
        }
        worst = {all.first(all.size() - above), radius};
        clusters.emplace_back(all.last(above), radius);
    }
    std::vector<Glow> wholes;
    std::ranges::transform(clusters, std::back_inserter(wholes), &Cluster::whole);
    return wholes;
}

} // namespace raystage
