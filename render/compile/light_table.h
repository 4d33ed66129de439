#pragma once

#include "render/compile/environment_map.h"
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

private:
    kernel::Environment environment_;
    std::vector<kernel::Lamp<float>> lamps_;
    std::vector<kernel::Emitter> emitters_;
    DistributionTable choice_;
};

} // namespace raystage
