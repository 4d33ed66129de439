#pragma once

#include "render/compile/environment_map.h"
#include "render/compile/light_tree.h"
#include "render/compile/materials.h"
#include "render/compile/objects.h"
#include "render/kernel/lights.h"

namespace raystage {

/// Everything that gives light, and how often each is sampled.
class LightTable {
public:
    /// Also tells each material how densely it is sampled.
    LightTable(const Scene& scene, const EnvironmentMap& environment, const ObjectTable& objects,
               MaterialTable& materials);

    kernel::Lights view() const;
    std::span<const kernel::Emitter> emitters() const { return emitters_; }
    const LightTree& tree() const { return tree_; }

private:
    /// Takes a leaf for each lamp and then for each emitter, sorts them and gives them their places. Returns the share
    /// of the places that a watt nearby gets.
    double layOut(std::vector<LightTree::Leaf>& leaves);
    void shareByPower();

    kernel::Environment environment_;
    std::vector<kernel::Lamp<float>> lamps_;
    std::vector<kernel::Emitter> emitters_;
    DistributionTable choice_;
    std::vector<std::uint32_t> chosen_, emitterPlaces_, firstEmitters_;
    std::vector<kernel::LampBall> lampBalls_;
    LightTree tree_;
    kernel::Zone anywhere_{};
};

} // namespace raystage
