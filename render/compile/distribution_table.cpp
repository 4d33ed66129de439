#include "render/compile/distribution_table.h"

#include <bit>
#include <numeric>

namespace raystage {

DistributionTable::DistributionTable(std::span<const double> weights) {
    constexpr std::uint32_t total = kernel::Distribution::total;
    const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
    starts_.reserve(weights.size() + 1);
    double before = 0;
    for (const double weight : weights) {
        starts_.push_back(total * (sum > 0 ? before / sum : double(starts_.size()) / weights.size()));
        before += weight;
    }
    starts_.push_back(total);

    guide_.resize(std::bit_ceil(weights.size()));
    guideShift_ = std::countr_zero(total / guide_.size());
    std::uint32_t index = 0;
    for (std::size_t cell = 0; cell < guide_.size(); ++cell) {
        while (starts_[index + 1] <= cell << guideShift_)
            ++index;
        guide_[cell] = index;
    }
}

} // namespace raystage
