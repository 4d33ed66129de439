#include "render/compile/material_inputs.h"

#include "render/compile/conversions.h"

#include <algorithm>

namespace raystage {
namespace {

using namespace keys::material;
using kernel::Float3;
using Use = kernel::Map::Use;

class Binder {
public:
    Binder(const Entity& material, MaterialInputs& inputs) : material_(material), inputs_(inputs) {}

    /// Gives an input its property's value and map, unless the property does not apply.
    void bind(float& input, const TextureSlot& slot, double scale = 1) {
        if (applies(*slot.input))
            input = scale * std::get<double>(material_.value(*slot.input));
        addMap(input, slot, Use::Number);
    }

    void bind(Float3& input, const TextureSlot& slot, double scale = 1) {
        if (applies(*slot.input))
            input = toKernel(scale * std::get<glm::dvec3>(material_.value(*slot.input)));
        addMap(input.x, slot, Use::Color);
    }

    void addMap(const float& input, const TextureSlot& slot, Use use) {
        if (applies(slot.image) && !material_.get(slot.image).empty())
            inputs_.slots.emplace_back(&slot, use, &input - &inputs_.constant.baseColor.x);
    }

    bool applies(const Property& property) const { return !property.appliesTo || property.appliesTo(material_); }

private:
    const Entity& material_;
    MaterialInputs& inputs_;
};

kernel::ShadingKind kindOf(const MaterialInputs& inputs) {
    const kernel::FullInputs<float>& in = inputs.constant;
    const bool isTinted = largest(Float3::all(1) - in.specularTint) > 0 ||
                          std::ranges::count(inputs.slots, &specularTintMap, &BoundSlot::slot) != 0;
    if (isTinted || in.anisotropy + in.coat + in.sheen + in.diffuseRoughness > 0 || in.isThin || in.isPhong)
        return kernel::ShadingKind::Layered;
    return in.transmission > 0 ? kernel::ShadingKind::Glass : kernel::ShadingKind::Opaque;
}

} // namespace

MaterialInputs::MaterialInputs(const Entity& material) {
    kernel::FullInputs<float>& in = constant;
    in.ior = in.coatIor = 1;
    in.specularTint = in.coatTint = Float3::all(1);
    Binder binder(material, *this);

    binder.bind(in.baseColor, baseColorMap);
    binder.bind(in.metallic, metallicMap);
    binder.bind(in.metallic, reflectivityMap);
    binder.bind(material.get(model) == SurfaceModel::OrenNayar ? in.diffuseRoughness : in.roughness, roughnessMap);
    binder.bind(in.transmission, transmissionMap);
    binder.bind(in.ior, iorMap);
    binder.bind(in.specular, specularMap);
    binder.bind(in.specularTint, specularTintMap);
    binder.bind(in.emission, emissionMap, material.get(emissionStrength));
    binder.bind(in.anisotropy, anisotropyMap);
    binder.bind(in.anisotropyTurn, anisotropyRotationMap, 1.0 / 360);
    binder.bind(in.coat, coatMap);
    binder.bind(in.coatRoughness, coatRoughnessMap);
    binder.bind(in.coatIor, coatIorMap);
    binder.bind(in.coatTint, coatTintMap);
    binder.bind(in.sheen, sheenMap);
    binder.bind(in.sheenRoughness, sheenRoughnessMap);
    binder.bind(in.sheenTint, sheenTintMap);
    binder.bind(in.ambient, ambientMap);
    binder.bind(in.phongColor, specularColorMap);
    binder.bind(in.shininess, shininessMap);
    binder.addMap(in.normal.x, normalMap, Use::Normal);
    binder.addMap(in.bump.x, bumpMap, Use::Bump);

    in.coverage = material.get(alpha);
    in.isThin = binder.applies(thinWalled) && material.get(thinWalled);
    in.isPhong = material.get(model) == SurfaceModel::Phong;
    in.mirrorsTheLight = in.isPhong && material.get(highlight) == Highlight::Reflection;
    kind = kindOf(*this);
}

} // namespace raystage
