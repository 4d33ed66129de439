#include "render/compile/light_tree.h"

#include "render/compile/conversions.h"
#include "scenegraph/model/objects.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace raystage {
namespace {

using kernel::Float3;

LightCluster joined(const LightCluster& a, const LightCluster& b) {
    const float power = a.power + b.power, share = power > 0 ? b.power / power : 0.5f;
    const Float3 apart = b.centre - a.centre;
    return {.centre = a.centre + apart * share,
            .size2 = kernel::mix(a.size2, b.size2, share) + share * (1 - share) * dot(apart, apart),
            .power = power,
            .isDistant = a.isDistant,
            .firstPlace = a.firstPlace,
            .placeCount = a.placeCount + b.placeCount};
}

/// Moves the lower 21 bits to every third place.
std::uint64_t spreadByThree(std::uint64_t x) {
    x = (x | x << 32) & 0x1f00000000ffff;
    x = (x | x << 16) & 0x1f0000ff0000ff;
    x = (x | x << 8) & 0x100f00f00f00f00f;
    x = (x | x << 4) & 0x10c30c30c30c30c3;
    return (x | x << 2) & 0x1249249249249249;
}

} // namespace

void LightTree::assignKeys(std::span<Leaf> leaves) {
    Bounds bounds;
    for (const Leaf& leaf : leaves)
        bounds.include(toGlm(leaf.cluster.centre));
    const glm::dvec3 size = bounds.max - bounds.min;
    const double scale = (0x1p21 - 1) / std::max({size.x, size.y, size.z, 1e-30});
    for (Leaf& leaf : leaves) {
        const glm::uvec3 cell((toGlm(leaf.cluster.centre) - bounds.min) * scale);
        leaf.key = spreadByThree(cell.x) | spreadByThree(cell.y) << 1 | spreadByThree(cell.z) << 2;
    }
}

void LightTree::addRoot(std::span<const Leaf> leaves) {
    if (leaves.empty())
        return;
    constexpr std::size_t mostLeaves = 50'000;
    const LightCluster root = build(leaves, leaves.size() / mostLeaves + 1);
    roots_.push_back(nodes_.size());
    nodes_.push_back(root);
}

void LightTree::addRoot(const kernel::Environment& environment) {
    if (!environment.image)
        return;
    const kernel::MipLevel& size = environment.cells->levels[0];
    const std::uint32_t cells = kernel::mortonIndex<std::uint32_t>(size.width - 1, size.height - 1) + 1;
    const std::uint32_t side = environment.blockSide();
    const float power = 4 * kernel::pi * environment.averageBrightness * environment.strength;
    std::vector<Leaf> blocks;
    for (std::uint32_t first = 0; first < cells; first += side * side) {
        const std::uint32_t* starts = environment.choice.starts;
        const std::uint32_t places = starts[std::min(first + side * side, cells)] - starts[first];
        if (places == 0)
            continue;
        const kernel::Float2 uv{(kernel::evenBitsOf(first) + side / 2.0f) / size.width,
                                (kernel::evenBitsOf(first >> 1) + side / 2.0f) / size.height};
        const float width = 2 * kernel::pi * side / size.width * std::sin(kernel::pi * uv.y),
                    height = kernel::pi * side / size.height;
        blocks.push_back({first,
                          {environment.directionAt(uv), (width * width + height * height) / 12,
                           power * places / kernel::placesPerHalf, true, starts[first], places}});
    }
    addRoot(blocks);
}

LightCluster LightTree::build(std::span<const Leaf> leaves, std::size_t mostInOne) {
    if (leaves.size() <= mostInOne)
        return std::accumulate(leaves.begin() + 1, leaves.end(), leaves.front().cluster,
                               [](const LightCluster& sum, const Leaf& leaf) { return joined(sum, leaf.cluster); });
    const std::uint64_t bit = std::bit_floor(leaves.front().key ^ leaves.back().key);
    const std::size_t lower =
        bit == 0 ? leaves.size() / 2 : std::ranges::partition_point(leaves, [&](const Leaf& leaf) {
                                           return (leaf.key & bit) == 0;
                                       }) - leaves.begin();
    // No node is left at 0, which stands for none.
    const auto firstChild = std::uint32_t(std::max<std::size_t>(nodes_.size(), 1));
    nodes_.resize(firstChild + 2);
    const LightCluster a = build(leaves.first(lower), mostInOne), b = build(leaves.subspan(lower), mostInOne);
    nodes_[firstChild] = a, nodes_[firstChild + 1] = b;
    LightCluster both = joined(a, b);
    both.firstChild = firstChild;
    return both;
}

kernel::Zone zoneOf(std::span<const LightCluster> ascending, std::span<const double> weights) {
    constexpr std::uint32_t total = kernel::Distribution::total, fewestChances = 1024;
    kernel::Zone zone{};
    std::ranges::fill(zone.firstChances, total);
    std::ranges::fill(zone.firstPlaces, ~0u);
    const double scale = (total - fewestChances * ascending.size()) / std::reduce(weights.begin(), weights.end());
    std::uint32_t used = 0, chances = 0;
    for (std::size_t index = 0; index < ascending.size(); ++index) {
        if (ascending[index].placeCount == 0)
            continue;
        zone.firstChances[used] = chances;
        zone.firstPlaces[used] = ascending[index].firstPlace;
        zone.placeCounts[used++] = ascending[index].placeCount;
        chances += fewestChances + std::uint32_t(weights[index] * scale);
    }
    return zone;
}

} // namespace raystage
