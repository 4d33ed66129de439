#pragma once

#include "render/compile/environment_map.h"
#include "render/compile/light_table.h"
#include "render/kernel/classic_light.h"

namespace raystage {

/// Whitted mode's lights. Unless a light node is classic, it is as bright as in path mode. Emitters become a few
/// point lights, and the environment becomes ambient light and a few distant ones.
class ClassicLights {
public:
    ClassicLights(const Scene& scene, const EnvironmentMap& environment, const LightTable& physical);

    /// Leaves `hasTintedShadows` to be filled in.
    kernel::ClassicLighting view(const Entity& render) const;

private:
    void addEnvironment(const kernel::Environment& environment, double averageRadiance);
    void addEmitters(std::span<const kernel::Emitter> emitters);

    std::vector<kernel::ClassicLight> lights_;
    kernel::Float3 globalAmbient_, skyAmbient_{};
};

} // namespace raystage
