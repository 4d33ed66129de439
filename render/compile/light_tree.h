#pragma once

#include "render/kernel/environment.h"
#include "render/kernel/light_zones.h"

#include <span>
#include <vector>

namespace raystage {

/// Lights that lie near each other, and so along one stretch of places.
struct LightCluster {
    kernel::Float3 centre; ///< weighed by power; for distant light, its mean direction
    float size2;           ///< the mean square distance from there
    float power;           ///< for distant light, the irradiance
    bool isDistant;
    std::uint32_t firstPlace, placeCount;
    std::uint32_t firstChild; ///< the second follows it; 0 for none
};

/// A binary tree of clusters over the environment, one over the suns, and one over all other lights.
class LightTree {
public:
    struct Leaf {
        std::uint64_t key; ///< neighbours share its upper bits
        LightCluster cluster;
    };

    /// Gives leaves keys along Morton's curve through the cube around them.
    static void assignKeys(std::span<Leaf> leaves);

    /// The leaves' keys and places must ascend.
    void addRoot(std::span<const Leaf> leaves);
    void addRoot(const kernel::Environment& environment);

    const LightCluster& operator[](std::uint32_t index) const { return nodes_[index]; }
    /// In the order of their places.
    std::span<const std::uint32_t> roots() const { return roots_; }
    /// Whether one light could be preferred to another.
    bool offersChoice() const { return nodes_.size() > 1; }

private:
    LightCluster build(std::span<const Leaf> leaves, std::size_t mostInOne);

    std::vector<LightCluster> nodes_;
    std::vector<std::uint32_t> roots_;
};

/// Takes each stretch's first place and place count from its cluster. There must be a positive weight for each.
kernel::Zone zoneOf(std::span<const LightCluster> ascending, std::span<const double> weights);

} // namespace raystage
