#pragma once

#include "render/compile/environment_map.h"
#include "render/compile/materials.h"
#include "render/compile/objects.h"
#include "render/kernel/lights.h"

namespace raystage {

/// Of an ellipsoid, that of the ball with its volume.
double areaOf(const kernel::Emitter& emitter);

/// Over the whole of its map, and times its alpha.
kernel::Float3 averageEmission(const kernel::Material& material);

/// Everything that gives light, and how often each is sampled.
class LightTable {
public:
    /// Also tells each material how densely it is sampled.
    LightTable(const Scene& scene, const EnvironmentMap& environment, const ObjectTable& objects,
               MaterialTable& materials);

    kernel::Lights view() const;
    std::span<const kernel::Emitter> emitters() const { return emitters_; }

private:
    kernel::Environment environment_;
    std::vector<kernel::Lamp<float>> lamps_;
    std::vector<kernel::Emitter> emitters_;
    DistributionTable choice_;
};

} // namespace raystage
