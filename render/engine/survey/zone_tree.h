#pragma once

#include "render/kernel/light_zones.h"

#include <span>
#include <stop_token>
#include <vector>

namespace raystage {

/// Divides all of space among zones, each of which holds a few of the points. So zones are small where paths are many.
struct ZoneTree {
    /// Reorders the points, which must outlive it. Throws Cancelled after a stop.
    ZoneTree(std::span<kernel::LitPoint<float>> points, std::size_t mostInZone, std::stop_token stop);

    std::vector<kernel::ZoneSplit> splits;
    std::vector<std::span<const kernel::LitPoint<float>>> zones; ///< the first is `kernel::anywhere`, and has no points

    /// A few neighbouring zones.
    struct District {
        std::span<const kernel::LitPoint<float>> points;
        std::uint32_t firstZone, endZone;
    };
    std::vector<District> districts;

private:
    using Points = std::span<kernel::LitPoint<float>>;
    void divide(std::uint32_t node, Points points, std::uint32_t level, bool isInDistrict);
    /// Returns whether it could.
    bool divideInTwo(std::uint32_t node, Points points, std::uint32_t level, bool isInDistrict);

    std::size_t mostInZone_;
    std::stop_token stop_;
};

} // namespace raystage
