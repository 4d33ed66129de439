#include "render/engine/survey/casters.h"

#include "render/compile/emitters.h"

#include <tbb/parallel_for_each.h>

#include <algorithm>
#include <numeric>

namespace raystage {
namespace {

/// A rougher surface spreads light so widely that camera paths find it by aiming from there.
bool mayFocusLight(const kernel::Material& material) {
    constexpr float roughest = 0.45f;
    const kernel::FullInputs<float>& inputs = material.constant;
    return !material.hasHoles() && (inputs.roughness < roughest || material.transmits() ||
                                    (inputs.coat > 0 && inputs.coatRoughness < roughest));
}

} // namespace

Casters::Casters(std::span<const kernel::Part> parts, std::size_t mostTriangles) : densities_(parts.size()) {
    for (std::uint32_t part = 0; part < parts.size(); ++part)
        if (mayFocusLight(*parts[part].material))
            casters_.push_back({part});
    std::ranges::stable_sort(casters_, {}, [&](const Caster& caster) { return parts[caster.part].triangleCount; });
    std::size_t triangles = 0;
    std::erase_if(casters_, [&](const Caster& caster) {
        return (triangles += parts[caster.part].triangleCount) > mostTriangles;
    });
    tbb::parallel_for_each(casters_, [&](Caster& caster) {
        for (std::uint32_t triangle = 0; triangle < parts[caster.part].triangleCount; ++triangle)
            caster.area += caster.areas.emplace_back(areaOf(emitterOf(parts[caster.part], triangle)));
    });
    std::erase_if(casters_, [](const Caster& caster) { return !std::isnormal(float(caster.area)); });
    if (casters_.empty())
        return;

    // Parts of one material behave most alike, so they share a group where some must.
    constexpr std::size_t mostGroups = 48;
    std::ranges::stable_sort(casters_, {}, [&](const Caster& caster) { return parts[caster.part].material->number; });
    std::vector<double> weights(std::min(casters_.size(), mostGroups));
    for (std::size_t index = 0; index < casters_.size(); ++index) {
        casters_[index].group = index * weights.size() / casters_.size();
        weights[casters_[index].group] += casters_[index].area;
    }
    std::ranges::sort(casters_, {}, &Caster::part);
    for (double& weight : weights)
        weight = std::cbrt(weight);
    share(weights);
}

std::size_t Casters::groupOf(std::uint32_t part) const {
    return std::ranges::lower_bound(casters_.begin(), casters_.end() - 1, part, {}, &Caster::part)->group;
}

void Casters::share(std::span<const double> weights) {
    const double sum = std::reduce(weights.begin(), weights.end());
    shares_.clear();
    std::ranges::transform(weights, std::back_inserter(shares_), [&](double weight) { return weight / sum; });
    std::vector<double> areas(shares_.size()), chances;
    for (const Caster& caster : casters_)
        areas[caster.group] += caster.area;
    triangles_.clear();
    for (const Caster& caster : casters_) {
        const double density = densities_[caster.part] = shares_[caster.group] / areas[caster.group];
        for (std::uint32_t triangle = 0; density > 0 && triangle < caster.areas.size(); ++triangle) {
            triangles_.push_back({caster.part, triangle});
            chances.push_back(density * caster.areas[triangle]);
        }
    }
    choice_ = DistributionTable(chances);
}

} // namespace raystage
