#include "render/compile/materials.h"

#include "render/compile/conversions.h"
#include "render/compile/textures.h"

#include <tbb/parallel_for_each.h>

namespace raystage {
namespace {

using namespace keys::material;

bool isColor(const TextureSlot& slot) {
    return &slot == &baseColorMap || &slot == &emissionMap;
}

/// Many files name an alpha map that is solid all over, and testing for holes slows every ray.
bool isSolidWhite(const Texels& texels, int channel) {
    const auto* bytes = std::get_if<std::vector<std::uint8_t>>(&texels.values);
    for (std::size_t at = channel; bytes && at < bytes->size(); at += 4)
        if ((*bytes)[at] != 255)
            return false;
    return bytes != nullptr;
}

} // namespace

MaterialTable::MaterialTable(const Scene& scene, std::span<const Id> used, const std::stop_token& stop) {
    const Entity plain(Kind::Material);
    std::map<Id, const Entity*> entities;
    for (const Id id : used)
        if (const auto [entry, isNew] = entities.try_emplace(id, &plain); isNew && scene.find(id))
            entry->second = scene.find(id);

    for (const auto& [id, material] : entities)
        for (const TextureSlot* slot : maps)
            if (const ImageSource& source = material->get(slot->image); !source.empty())
                images_.try_emplace({source.name(), isColor(*slot)}, source);
    loadImages(stop);
    for (const auto& [id, material] : entities)
        materials_.emplace(id, compile(*material));
}

void MaterialTable::loadImages(const std::stop_token& stop) {
    tbb::parallel_for_each(images_, [&](auto& entry) {
        if (stop.stop_requested())
            throw Cancelled();
        try {
            entry.second.texels = loadTexels(entry.second.source, entry.first.second);
        } catch (const Error& error) {
            entry.second.failure = error.what();
        }
    });
}

const kernel::Texture* MaterialTable::textureFor(const Entity& material, const TextureSlot& slot) {
    const ImageSource& source = material.get(slot.image);
    if (source.empty())
        return nullptr;
    const Image& image = images_.at({source.name(), isColor(slot)});
    if (!image.texels) {
        warnings_.push_back(
            fmt::format("material \"{}\" is drawn without its {}: {}", material.name(), slot.image.key, image.failure));
        return nullptr;
    }
    const kernel::Texture texture = textureOf(*image.texels, isColor(slot), material, slot);
    if (&slot == &alphaMap && material.get(alpha) == 1 && isSolidWhite(*image.texels, texture.channel))
        return nullptr;
    return &textures_.emplace_back(texture);
}

kernel::Material MaterialTable::compile(const Entity& material) {
    kernel::Material record{.constant = {.baseColor = toKernel(material.get(baseColor)),
                                         .metallic = float(material.get(metallic)),
                                         .roughness = float(material.get(roughness)),
                                         .transmission = float(material.get(transmission)),
                                         .ior = float(material.get(ior)),
                                         .emission = toKernel(material.get(emission) * material.get(emissionStrength))},
                            .alpha = float(material.get(alpha)),
                            .alphaCutoff = float(material.get(alphaCutoff)),
                            .normalStrength = float(material.get(normalStrength)),
                            .baseColorMap = textureFor(material, baseColorMap),
                            .metallicMap = textureFor(material, metallicMap),
                            .roughnessMap = textureFor(material, roughnessMap),
                            .transmissionMap = textureFor(material, transmissionMap),
                            .emissionMap = textureFor(material, emissionMap),
                            .alphaMap = textureFor(material, alphaMap),
                            .normalMap = textureFor(material, normalMap)};
    record.hasShadingMaps = record.baseColorMap || record.metallicMap || record.roughnessMap ||
                            record.transmissionMap || record.emissionMap || record.normalMap;
    return record;
}

} // namespace raystage
