#include "render/compile/opposite_faces.h"

#include "render/compile/emitters.h"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <vector>

namespace raystage {
namespace {

using kernel::Float3;

/// Whether each edge is run along as often one way as the other. Corners count as one if they nearly coincide.
bool isClosed(const kernel::Part& part, Float3 centre, float size) {
    using Cell = std::array<long, 3>;
    constexpr float cellsPerRadius = 997; // a prime, so that round coordinates do not lie between two cells
    const auto cellOf = [&](std::uint32_t vertex) -> Cell {
        const Float3 at = (part.positions[vertex] - centre) * (cellsPerRadius / size);
        return {std::lround(at.x), std::lround(at.y), std::lround(at.z)};
    };
    std::map<std::pair<Cell, Cell>, int> balances;
    for (const auto [a, b, c] : std::span(part.triangles, part.triangleCount))
        for (const auto& [from, to] : {std::pair(cellOf(a), cellOf(b)), {cellOf(b), cellOf(c)}, {cellOf(c), cellOf(a)}})
            balances[std::minmax(from, to)] += int(from < to) - int(to < from);
    std::erase_if(balances, [](const auto& edge) { return edge.second == 0; });
    return balances.empty();
}

bool isSmallAndOpaque(const kernel::Part& part) {
    constexpr std::uint32_t mostTriangles = 600; // each is compared with each
    return !part.isSphere() && part.triangleCount <= mostTriangles && !part.material->transmits() &&
           !part.material->hasHoles();
}

/// For each triangle, the one whose own it is in turn, or else itself. Empty unless the part is closed.
std::vector<std::uint32_t> oppositeFacesOf(const kernel::Part& part) {
    const std::uint32_t count = part.triangleCount;
    std::vector<Float3> centres(count), normals(count);
    Float3 middle{};
    for (std::uint32_t index = 0; index < count; ++index) {
        const auto [a, b, c] = part.triangles[index];
        const Float3* p = part.positions;
        centres[index] = (p[a] + p[b] + p[c]) / 3;
        normals[index] = normalizeAnyLength(cross(p[b] - p[a], p[c] - p[a]));
        middle = middle + centres[index] / float(count);
    }
    float size = 0;
    for (const Float3 centre : centres)
        size = std::max(size, length(centre - middle));
    if (!std::isnormal(size) || !isClosed(part, middle, size))
        return {};

    std::vector<std::uint32_t> opposites(count);
    std::iota(opposites.begin(), opposites.end(), 0);
    for (std::uint32_t one = 0; one < count; ++one) {
        if (opposites[one] != one)
            continue;
        float nearest = kernel::infinity;
        for (std::uint32_t other = one + 1; other < count; ++other) {
            const Float3 miss = centres[one] + centres[other] - middle * 2;
            if (opposites[other] == other && dot(normals[one], normals[other]) < -0.5f && dot(miss, miss) < nearest)
                nearest = dot(miss, miss), opposites[one] = other;
        }
        opposites[opposites[one]] = one;
    }
    return opposites;
}

void join(kernel::Emitter& emitter, const kernel::Emitter& opposite, std::uint32_t oppositeIndex) {
    const Float3 normal = normalizeAnyLength(cross(emitter.axes.x, emitter.axes.y));
    emitter.opposite = oppositeIndex;
    emitter.outward = normal * kernel::signOf(dot(normal, centreOf(emitter) - centreOf(opposite)));
    emitter.area = float(areaOf(emitter));
}

} // namespace

void pairOppositeFaces(std::span<kernel::Emitter> emitters) {
    constexpr std::size_t mostCompared = 50'000; // triangles, so that moving a light stays quick
    std::size_t compared = 0;
    std::map<std::pair<const kernel::Triangle*, const kernel::Material*>, std::vector<std::uint32_t>> known;
    for (auto next = emitters.begin(); next != emitters.end();) {
        const kernel::Part& part = *next->part;
        const std::uint32_t first = next - emitters.begin();
        next = std::ranges::find_if(next, emitters.end(), [&](const auto& emitter) { return emitter.part != &part; });
        if (next - emitters.begin() != first + part.triangleCount) // some have no area
            continue;
        const auto [entry, isNew] = known.try_emplace({part.triangles, part.material});
        if (isNew && compared < mostCompared && isSmallAndOpaque(part)) {
            entry->second = oppositeFacesOf(part);
            compared += part.triangleCount;
        }
        for (std::uint32_t triangle = 0; triangle < entry->second.size(); ++triangle)
            if (const std::uint32_t opposite = first + entry->second[triangle]; opposite != first + triangle)
                join(emitters[first + triangle], emitters[opposite], opposite);
    }
}

} // namespace raystage
