#include "render/engine/inspection.h"

#include "render/compile/albedos.h"
#include "render/compile/conversions.h"
#include "render/compile/material_inputs.h"
#include "render/kernel/bsdf.h"
#include "render/kernel/classic_shading.h"

#include <glm/trigonometric.hpp>

namespace raystage {
namespace {

using namespace kernel;

struct NothingInTheWay {
    bool findClear(const ShadowRay<float>&, bool active) const { return active; }
    Hit<float> findHits(const Ray<float>&, float reach, uint32_t, bool, bool) const { return {reach, {}, noPart}; }
};

Float3 classicReflectance(const FullInputs<float>& inputs, Float3 toLight, Float3 toEye) {
    const ClassicLight light = distantLight(toLight, Float3::all(1));
    const SceneData scene{.classic = {.lights = &light, .lightCount = 1, .diffuse = true, .specular = true}};
    const Surface<float, FullInputs> surface{.shadingNormal = {0, 0, 1}, .material = inputs};
    const LocalTerms<float> terms =
        localTerms(scene, surface, ClassicMaterial<float>(inputs, toEye.z), toEye, {1, 1}, true, NothingInTheWay());
    return terms.matte + terms.highlight;
}

Float3 physicalReflectance(FullInputs<float> inputs, Float3 toLight, Float3 toEye) {
    // A mirror's lobe would fall between two directions.
    constexpr float leastRoughness = 0.1f;
    inputs.roughness = max(inputs.roughness, leastRoughness);
    inputs.coatRoughness = max(inputs.coatRoughness, leastRoughness);
    return Bsdf<float, ShadingKind::Layered>(inputs, toEye, {0, 0, 1}, true, albedoTable, true).evaluate(toLight).value;
}

Float3 inPlaneOfIncidence(double degreesTowardsX) {
    const float angle = glm::radians(glm::clamp(degreesTowardsX, -89.9, 89.9));
    return {std::sin(angle), 0, std::cos(angle)};
}

} // namespace

std::vector<glm::dvec3> reflectanceSlice(const Entity& material, Mode mode, double incidence, int count) {
    const FullInputs<float> inputs = MaterialInputs(material).constant;
    const Float3 toLight = inPlaneOfIncidence(-incidence);
    std::vector<glm::dvec3> values;
    for (int step = 0; step < count; ++step) {
        const Float3 toEye = inPlaneOfIncidence(180.0 * step / std::max(count - 1, 1) - 90);
        values.push_back(toGlm(mode == Mode::Whitted ? classicReflectance(inputs, toLight, toEye)
                                                     : physicalReflectance(inputs, toLight, toEye)));
    }
    return values;
}

} // namespace raystage
