#include "render/engine/survey/zone_tree.h"

#include "scenegraph/schema/error.h"

#include <algorithm>
#include <array>

namespace raystage {
namespace {

struct Cut {
    std::uint32_t axis;
    float at;
};

/// Surfaces that face different ways get different light however near they are, so those part first.
Cut cutThrough(std::span<const kernel::LitPoint<float>> points) {
    std::array<double, kernel::LitPoint<float>::axes> mean{}, variance{};
    for (const kernel::LitPoint<float>& point : points) {
        for (std::uint32_t axis = 0; axis < kernel::LitPoint<float>::axes; ++axis) {
            const double offset = kernel::itemOf<float>(point, axis) - kernel::itemOf<float>(points.front(), axis);
            mean[axis] += offset, variance[axis] += offset * offset;
        }
    }
    for (std::uint32_t axis = 0; axis < kernel::LitPoint<float>::axes; ++axis) {
        mean[axis] /= points.size();
        variance[axis] = variance[axis] / points.size() - mean[axis] * mean[axis];
    }
    constexpr double mixedNormals = 0.12;
    const auto* widest = std::max_element(variance.begin() + 3, variance.end());
    if (*widest < mixedNormals)
        widest = std::max_element(variance.begin(), variance.begin() + 3);
    const auto axis = std::uint32_t(widest - variance.begin());
    return {axis, float(mean[axis] + kernel::itemOf<float>(points.front(), axis))};
}

} // namespace

ZoneTree::ZoneTree(Points points, std::size_t mostInZone, std::stop_token stop)
    : splits(1), zones(1), mostInZone_(mostInZone), stop_(std::move(stop)) {
    divide(0, points, 0, false);
}

void ZoneTree::divide(std::uint32_t node, Points points, std::uint32_t level, bool isInDistrict) {
    constexpr std::size_t zonesPerDistrict = 16;
    if (stop_.stop_requested())
        throw Cancelled();
    const bool isLarge = points.size() > zonesPerDistrict * mostInZone_;
    if (isLarge && divideInTwo(node, points, level, false))
        return;
    const auto firstZone = std::uint32_t(zones.size());
    if (isLarge || points.size() <= mostInZone_ || !divideInTwo(node, points, level, true)) {
        splits[node] = {0, kernel::ZoneSplit::leaf, firstZone};
        zones.emplace_back(points);
    }
    if (!isInDistrict)
        districts.push_back({points, firstZone, std::uint32_t(zones.size())});
}

bool ZoneTree::divideInTwo(std::uint32_t node, Points points, std::uint32_t level, bool isInDistrict) {
    constexpr std::uint32_t deepest = 20;
    const auto [axis, at] = cutThrough(points);
    const Points upper = std::ranges::partition(
        points, [&](const kernel::LitPoint<float>& point) { return kernel::itemOf<float>(point, axis) <= at; });
    if (level == deepest || upper.empty() || upper.size() == points.size())
        return false;
    const auto lower = std::uint32_t(splits.size());
    splits[node] = {at, axis, lower};
    splits.resize(lower + 2);
    divide(lower, points.first(points.size() - upper.size()), level + 1, isInDistrict);
    divide(lower + 1, upper, level + 1, isInDistrict);
    return true;
}

} // namespace raystage
