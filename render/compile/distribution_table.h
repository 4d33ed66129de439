#pragma once

#include "render/kernel/distribution.h"

#include <span>
#include <vector>

namespace raystage {

/// Owns the arrays of a kernel::Distribution.
class DistributionTable {
public:
    DistributionTable() = default;
    /// There must be at least one weight. If all are zero, all are equally likely.
    explicit DistributionTable(std::span<const double> weights);

    kernel::Distribution view() const {
        return {starts_.data(), guide_.data(), guideShift_, std::uint32_t(starts_.empty() ? 0 : starts_.size() - 1)};
    }

private:
    std::vector<std::uint32_t> starts_, guide_;
    std::uint32_t guideShift_ = 0;
};

} // namespace raystage
