#include "render/engine/survey/casters.h"

#include "render/compile/emitters.h"
#include "render/engine/stoppable.h"

#include <algorithm>
#include <numeric>

namespace raystage {
namespace {

/// A rougher surface spreads light so widely that camera paths find it by aiming from there.
bool mayFocusLight(const kernel::Material& material) {
    constexpr float roughest = 0.45f;
    const kernel::FullInputs<float>& inputs = material.constant;
    const bool isSmooth = inputs.roughness < roughest || (inputs.coat > 0 && inputs.coatRoughness < roughest);
    return material.transmits() || (isSmooth && !material.hasHoles()); // glossy leaves are many, and focus nothing
}

/// Glass without photons may cast a black shadow, so it is worth more time than a polished surface.
std::size_t costOf(const kernel::Part& part) {
    constexpr std::size_t worthOfGlass = 8;
    return part.triangleCount / (part.material->transmits() ? worthOfGlass : 1) + 1;
}

} // namespace

Casters::Casters(std::span<const kernel::Part> parts, std::size_t mostTriangles, const std::stop_token& stop)
    : densities_(parts.size()) {
    for (std::uint32_t part = 0; part < parts.size(); ++part)
        if (mayFocusLight(*parts[part].material))
            casters_.push_back({.part = part, .material = parts[part].material->number});
    std::ranges::stable_sort(casters_, {}, [&](const Caster& caster) { return costOf(parts[caster.part]); });
    std::size_t cost = 0;
    std::erase_if(casters_, [&](const Caster& caster) { return (cost += costOf(parts[caster.part])) > mostTriangles; });
    forEachUnlessStopped(casters_.size(), stop, [&](std::uint32_t index) {
        Caster& caster = casters_[index];
        const kernel::Part& part = parts[caster.part];
        for (std::uint32_t triangle = 0; triangle < part.triangleCount && !stop.stop_requested(); ++triangle)
            caster.area += caster.areas.emplace_back(areaOf(emitterOf(part, triangle)));
    });
    std::erase_if(casters_, [](const Caster& caster) { return !std::isnormal(float(caster.area)); });
    if (casters_.empty())
        return;

    std::vector<double> weights(formGroups());
    for (const Caster& caster : casters_)
        weights[caster.group] += caster.area;
    for (double& weight : weights)
        weight = std::cbrt(weight);
    // Half goes evenly, or the trial would overlook a small caster beside large ones.
    const double mean = std::reduce(weights.begin(), weights.end()) / double(weights.size());
    for (double& weight : weights)
        weight += mean;
    share(weights);
}

/// Parts of one material and size behave most alike, so they share a group where some must.
std::size_t Casters::formGroups() {
    constexpr double mostGroups = 48;
    std::ranges::stable_sort(casters_, {},
                             [](const Caster& caster) { return std::pair(caster.material, caster.area); });
    // How far each is from the one before, where alike ones that fill a group span 1.
    std::vector<double> gaps(casters_.size());
    for (std::size_t index = 1; index < casters_.size(); ++index) {
        const Caster &before = casters_[index - 1], &caster = casters_[index];
        gaps[index] = mostGroups / casters_.size() + (caster.material == before.material ? 0 : 2) +
                      std::abs(std::log10(caster.area / before.area));
    }
    const double widest = casters_.size() <= mostGroups ? 0 : std::reduce(gaps.begin(), gaps.end()) / mostGroups;
    std::uint32_t group = 0;
    double width = 0;
    for (std::size_t index = 0; index < casters_.size(); ++index) {
        width += gaps[index];
        if (width > widest)
            ++group, width = 0;
        casters_[index].group = group;
    }
    std::ranges::sort(casters_, {}, &Caster::part);
    return group + 1;
}

std::size_t Casters::groupOf(std::uint32_t part) const {
    return std::ranges::lower_bound(casters_.begin(), casters_.end() - 1, part, {}, &Caster::part)->group;
}

void Casters::share(std::span<const double> weights) {
    const double sum = std::reduce(weights.begin(), weights.end());
    shares_.clear();
    std::ranges::transform(weights, std::back_inserter(shares_), [&](double weight) { return weight / sum; });
    // By the root of its area, so that a floor leaves some to a marble.
    std::vector<double> claims(shares_.size()), chances;
    for (const Caster& caster : casters_)
        claims[caster.group] += std::cbrt(caster.area);
    triangles_.clear();
    for (const Caster& caster : casters_) {
        const double density = densities_[caster.part] =
            shares_[caster.group] * std::cbrt(caster.area) / claims[caster.group] / caster.area;
        for (std::uint32_t triangle = 0; density > 0 && triangle < caster.areas.size(); ++triangle) {
            triangles_.push_back({caster.part, triangle});
            chances.push_back(density * caster.areas[triangle]);
        }
    }
    choice_ = DistributionTable(chances);
}

} // namespace raystage
