#include "render/cuda/bvh/shapes.h"

#include "render/compile/conversions.h"
#include "render/cuda/bvh/stopping.h"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

namespace raystage::bvh {
namespace {

using kernel::Basis;
using kernel::BvhPrimitive;

Basis<float> inverseRowsOf(const Basis<float>& m) {
    const glm::dmat3 rows = transpose(inverse(glm::dmat3(toGlm(m.x), toGlm(m.y), toGlm(m.z))));
    return {toKernel(rows[0]), toKernel(rows[1]), toKernel(rows[2])};
}

Box boxOf(const Corners& corners) {
    const glm::dvec3 first = toGlm(corners[0]);
    if (cross(toGlm(corners[1]) - first, toGlm(corners[2]) - first) == glm::dvec3(0))
        return {};
    Box box;
    for (const kernel::Float3 corner : corners) {
        if (!isInRange(pointOf(corner)))
            return {};
        box.include(pointOf(corner));
    }
    return box;
}

Point turn(const Basis<float>& m, Point v) {
    return pointOf(m.x) * v[0] + pointOf(m.y) * v[1] + pointOf(m.z) * v[2];
}

/// Allows for the rounding in placing a box, and in taking a ray the other way.
Box widened(const Box& box, Point magnitudes) {
    const Point margin = magnitudes * 0x1p-21f;
    return isInRange(magnitudes) ? Box{box.low - margin, box.high + margin} : Box();
}

} // namespace

Corners Shapes::cornersOf(Item triangle) const {
    const kernel::Part& part = parts[triangle.part];
    const auto [a, b, c] = part.triangles[triangle.triangle];
    Corners corners{part.positions[a], part.positions[b], part.positions[c]};
    if (areInWorld)
        for (kernel::Float3& corner : corners)
            corner = part.toWorld.linear.toWorld(corner) + part.toWorld.translation;
    return corners;
}

std::vector<Reference> Shapes::referencesTo(std::span<const uint32_t> chosen, const std::stop_token& stop) const {
    std::vector<std::size_t> starts{0};
    for (const uint32_t part : chosen)
        starts.push_back(starts.back() + parts[part].triangleCount);
    std::vector<Reference> references(starts.back());
    forEachIndex(references.size(), stop, [&](std::size_t index) {
        const std::size_t at = std::ranges::upper_bound(starts, index) - starts.begin() - 1;
        const Item item{chosen[at], uint32_t(index - starts[at])};
        references[index] = {boxOf(cornersOf(item)), item};
    });
    std::erase_if(references, [](const Reference& reference) { return reference.box().isEmpty(); });
    return references;
}

BvhPrimitive Shapes::primitiveOf(Item item) const {
    const uint32_t holes = parts[item.part].material->hasHoles();
    if (item.isTriangle()) {
        const auto [a, b, c] = cornersOf(item);
        return {{{{a.x, b.x, c.x}, item.part}, {{a.y, b.y, c.y}, item.triangle}, {{a.z, b.z, c.z}, holes}}};
    }
    const Basis<float> rows = inverseRowsOf(parts[item.part].toWorld.linear);
    constexpr uint32_t sphere = BvhPrimitive::sphereBit;
    return {{{rows.x, sphere | item.part}, {rows.y, sphere}, {rows.z, sphere | holes}}};
}

Box boxOfSphere(const kernel::Placement<float>& placement) {
    const auto& [x, y, z] = placement.linear;
    const Point centre = pointOf(placement.translation), reach = pointOf(each(x * x + y * y + z * z, kernel::sqrt));
    return widened({centre - reach, centre + reach}, absolute(centre) + reach);
}

Box boxOfInstance(const kernel::Placement<float>& placement, std::span<const Box> hull) {
    const Basis<float>&m = placement.linear, sizes{abs(m.x), abs(m.y), abs(m.z)};
    const Point translation = pointOf(placement.translation);
    Box box;
    Point farthest{};
    for (const Box& piece : hull) {
        if (piece.isEmpty())
            return {};
        const Point centre = turn(m, piece.centre()) + translation, reach = turn(sizes, piece.size() * 0.5f);
        box.include(Box{centre - reach, centre + reach});
        farthest = highest(farthest, highest(-piece.low, piece.high));
    }
    return widened(box, turn(sizes, farthest) + absolute(translation));
}

kernel::BvhNode instanceNode(const kernel::Placement<float>& placement, uint32_t root, uint32_t firstPart) {
    return std::bit_cast<kernel::BvhNode>(
        kernel::BvhInstance{placement.translation, 0, root, firstPart, inverseRowsOf(placement.linear)});
}

} // namespace raystage::bvh
