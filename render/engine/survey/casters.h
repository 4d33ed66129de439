#pragma once

#include "render/compile/distribution_table.h"
#include "render/kernel/caustics.h"
#include "render/kernel/part.h"

#include <span>
#include <stop_token>
#include <vector>

namespace raystage {

/// The parts on which photons may start, in a few groups that each get a share of them.
class Casters {
public:
    /// Takes the smooth parts, and of those the coarsest, up to a number of triangles, or more of glass.
    Casters(std::span<const kernel::Part> parts, std::size_t mostTriangles, const std::stop_token& stop);

    bool empty() const { return casters_.empty(); }
    /// Of all photons, for each group. They begin as a guess.
    const std::vector<double>& shares() const { return shares_; }
    std::size_t groupOf(std::uint32_t part) const;
    /// Only the proportions count, and one must be positive.
    void share(std::span<const double> weights);

    /// With no photons.
    kernel::Caustics view() const {
        return {0, choice_.view(), triangles_.data(), densities_.data(), std::uint32_t(densities_.size())};
    }

private:
    struct Caster {
        std::uint32_t part, material, group;
        double area;
        std::vector<float> areas; ///< of its triangles
    };

    /// Returns how many.
    std::size_t formGroups();

    std::vector<Caster> casters_; ///< by part
    std::vector<double> shares_;
    std::vector<kernel::CasterTriangle> triangles_;
    std::vector<float> densities_;
    DistributionTable choice_;
};

} // namespace raystage
