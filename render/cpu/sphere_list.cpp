#include "render/cpu/sphere_list.h"

#include "render/compile/conversions.h"

#include <algorithm>
#include <ranges>

namespace raystage {

using kernel::SphereNode;

void SphereList::add(std::uint32_t part, kernel::Float3 centre, float radius) {
    // One that is beyond any ray's reach is kept as a point.
    const bool isSound = kernel::average(abs(centre)) + radius < 1e17f;
    spheres_[part] = {isSound ? centre : kernel::Float3(), kernel::Float3::all(isSound ? radius : 0), 0, part};
}

void SphereList::commit() {
    const auto all = spheres_ | std::views::values;
    std::vector<SphereNode> spheres(all.begin(), all.end());
    nodes_.clear();
    if (!spheres.empty())
        append(spheres);
}

Bounds SphereList::bounds() const {
    return nodes_.empty() ? Bounds() : Bounds{toGlm(nodes_.front().low), toGlm(nodes_.front().high)};
}

void SphereList::append(std::span<SphereNode> spheres) {
    Bounds box, centres;
    for (const SphereNode& sphere : spheres) {
        const glm::dvec3 centre = toGlm(sphere.low),
                         reach = (toGlm(sphere.high) + abs(centre)) * (1 + 1e-6) - abs(centre);
        box.include(centre - reach), box.include(centre + reach), centres.include(centre);
    }
    const std::size_t index = nodes_.size();
    nodes_.push_back({toKernel(box.min), toKernel(box.max), 0, kernel::noPart});
    constexpr std::size_t mostInBox = 3;
    if (spheres.size() <= mostInBox) {
        nodes_.insert(nodes_.end(), spheres.begin(), spheres.end());
    } else {
        const glm::dvec3 size = centres.max - centres.min;
        const int axis = size.x >= size.y && size.x >= size.z ? 0 : (size.y >= size.z ? 1 : 2);
        std::ranges::sort(spheres, {},
                          [&](const SphereNode& one) { return std::pair(toGlm(one.low)[axis], one.part); });
        append(spheres.first(spheres.size() / 2));
        append(spheres.subspan(spheres.size() / 2));
    }
    nodes_[index].end = nodes_.size();
}

} // namespace raystage
