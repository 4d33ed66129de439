#include "scenegraph/presets/preset.h"

#include "scenegraph/io/entity_json.h"
#include "scenegraph/io/scene_file.h"
#include "scenegraph/model/names.h"
#include "scenegraph/model/objects.h"
#include "scenegraph/model/transform.h"

#include <nlohmann/json.hpp>

namespace raystage {
namespace {

using namespace keys::material;

/// A copy that was fitted to a model up to four times smaller or larger still looks right.
const Entity* unchangedCopy(const Scene& scene, const Preset& preset, const Entity& wanted) {
    std::vector<Entity> versions{wanted};
    if (preset.fitsModel)
        for (const double factor : {0.25, 0.5, 2.0, 4.0})
            versions.push_back(scaledBy(wanted, factor));
    for (const Entity* material : scene.all(Kind::Material)) {
        if (!material->name().starts_with(preset.name))
            continue;
        for (Entity& version : versions)
            if (version.set(keys::name, material->name()).givenValues() == material->givenValues())
                return material;
    }
    return nullptr;
}

} // namespace

std::vector<Preset> presetsIn(std::string_view json, Kind kind) {
    const Json categories = parseJson(json);
    std::vector<Preset> presets;
    for (const auto& category : categories.items()) {
        for (const auto& entry : category.value().items()) {
            Preset preset{entry.key(), category.key(), Entity(kind), kind == Kind::Material};
            Warnings unknownKeys;
            concerning(preset.name, [&] { readEntity(preset.entity, entry.value(), {}, unknownKeys); });
            presets.push_back(std::move(preset));
        }
    }
    return presets;
}

double modelSizeOf(const Scene& scene, std::span<const Id> shapes) {
    std::vector<PlacedNode> placed;
    for (const Id id : shapes)
        if (scene.at(id).info().family == Family::Shape)
            placed.push_back({&scene.at(id), worldMatrix(scene, id)});
    const Bounds bounds = boundsOf(placed);
    if (bounds.diagonal() == 0)
        return 1;
    const glm::dvec3 sides = bounds.max - bounds.min;
    return std::exp2(std::clamp(std::round(std::log2(std::max({sides.x, sides.y, sides.z}))), -16.0, 16.0));
}

Entity scaledBy(Entity material, double factor) {
    for (const TextureSlot* slot : maps)
        if (material.get(slot->coordinates) == Coordinates::Box)
            material.set(slot->scale,
                         glm::clamp(material.get(slot->scale) / factor, slot->scale.minimum, slot->scale.maximum));
    const auto scale = [&](const Key<double>& length) {
        material.set(length, std::clamp(material.get(length) * factor, length.minimum, length.maximum));
    };
    if (material.given(bumpMap.image))
        scale(bumpHeight);
    if (material.given(absorptionColor))
        scale(absorptionDistance);
    return material;
}

Entity withImages(Entity entity, const std::function<ImageSource(const ImageSource&)>& change) {
    for (const Property* property : entity.info().properties)
        if (const auto* image = std::get_if<ImageSource>(entity.given(*property)); image && image->isFile())
            entity.assign(*property, change(*image));
    return entity;
}

PlacedMaterial placeMaterial(const Scene& scene, const Preset& preset, std::span<const Id> shapes) {
    Entity material = preset.entity;
    material.assign(keys::origin, std::nullopt);
    if (preset.fitsModel && scaledBy(material, 2) != material)
        material = scaledBy(material, modelSizeOf(scene, shapes));
    if (!preset.file.empty())
        material = withImages(material, [](const ImageSource& image) {
            return image.bytes() || image.isMissing() ? image : loadEmbeddedImage(image.name());
        });
    if (const Entity* copy = unchangedCopy(scene, preset, material))
        return {copy->id};
    material.id = scene.nextId();
    material.set(keys::name, unusedName(scene, preset.name));
    return {material.id, {Add{material}}};
}

Edits lightWith(const Entity& world) {
    using namespace keys::world;
    Edits edits;
    for (const Property* property : std::initializer_list<const Property*>{
             &environment, &studio, &image, &color, &sunElevation, &turbidity, &strength, &rotation, &tilt}) {
        const Value* value = world.given(*property);
        edits.emplace_back(Set{Id::World, property, value ? std::optional(*value) : std::nullopt});
    }
    return edits;
}

} // namespace raystage
