#include "plugins/exporters/mtl_writer.h"

#include <algorithm>

namespace raystage {
namespace fs = std::filesystem;

using namespace keys::material;

const std::string& MtlWriter::nameOf(const Entity* material) {
    const auto [entry, isNew] = names_.try_emplace(material);
    if (isNew) {
        entry->second = words_(material ? material->name() : "Grey");
        text += fmt::format("\nnewmtl {}\n", entry->second);
        define(material ? asPrincipled(*material, job_) : Entity(Kind::Material));
    }
    return entry->second;
}

void MtlWriter::define(const Entity& material) {
    const double gloss = 1 - material.get(roughness);
    text += fmt::format("Ns {0:.6g}\nKs {1:.6g} {1:.6g} {1:.6g}\nNi {2:.6g}\n", 1000 * gloss * gloss,
                        material.get(specular), material.get(ior));
    color(material, "Kd", material.get(baseColor), baseColorMap);
    color(material, "Ke", material.get(emission) * material.get(emissionStrength), emissionMap);
    share(material, "Pr", roughnessMap);
    share(material, "Pm", metallicMap);
    share(material, "Ps", sheenMap);
    text += fmt::format("Pc {:.6g}\nPcr {:.6g}\naniso {:.6g}\nanisor {:.6g}\nd {:.6g}\n", material.get(coat),
                        material.get(coatRoughness), material.get(anisotropy), material.get(anisotropyRotation) / 360,
                        material.get(alpha));
    if (material.get(transmission) > 0)
        text += fmt::format("Tf {0:.6g} {0:.6g} {0:.6g}\n", material.get(transmission));
    // Readers differ on which channel holds the opacity, so all of them do.
    map(material, "map_d", {{&alphaMap, &alphaMap, &alphaMap, &alphaMap}, false, glm::dvec4(material.get(alpha))});
    map(material, "map_Ks", {{&specularMap, &specularMap, &specularMap}, false, glm::dvec4(material.get(specular))});
    map(material, fmt::format("map_Bump -bm {:.6g}", material.get(normalStrength)), ImageRecipe::ofData(normalMap));
    for (const TextureSlot* slot :
         {&iorMap, &specularTintMap, &anisotropyMap, &anisotropyRotationMap, &transmissionMap, &coatMap,
          &coatRoughnessMap, &coatIorMap, &coatTintMap, &sheenRoughnessMap, &sheenTintMap, &bumpMap})
        noteIfSet(material, slot->image);
    for (const Property* property :
         std::initializer_list<const Property*>{&specularTint, &thinWalled, &absorptionColor, &coatIor, &coatTint,
                                                &sheenRoughness, &sheenTint, &alphaCutoff})
        noteIfSet(material, *property);
}

void MtlWriter::noteIfSet(const Entity& material, const Property& property) {
    if (material.value(property) != property.defaultValue)
        job_.note(fmt::format("{} was left out of the MTL", property.key), material);
}

void MtlWriter::color(const Entity& material, const std::string& key, glm::dvec3 value, const TextureSlot& slot) {
    text += fmt::format("{} {:.6g} {:.6g} {:.6g}\n", key, value.r, value.g, value.b);
    if (value != glm::dvec3(0))
        map(material, "map_" + key, {{&slot, &slot, &slot}, true, {value, 1}});
}

void MtlWriter::share(const Entity& material, const std::string& key, const TextureSlot& slot) {
    const double value = std::get<double>(material.value(*slot.input));
    text += fmt::format("{} {:.6g}\n", key, value);
    if (value > 0)
        map(material, "map_" + key, {{&slot, &slot, &slot}, false, glm::dvec4(value)});
}

void MtlWriter::map(const Entity& material, const std::string& statement, const ImageRecipe& recipe) {
    const std::optional<ExportedImage> packed = packer_.pack(material, recipe);
    if (!packed)
        return;
    const TextureSlot& slot = *packed->layout;
    if (material.get(slot.rotation) != 0 || material.get(slot.coordinates) != Coordinates::Uv ||
        material.get(slot.wrapU) == Wrap::Mirror || material.get(slot.wrapU) != material.get(slot.wrapV))
        job_.note("MTL cannot turn or mirror a map, or lay it on a second set of UVs", material);
    if (std::max({recipe.factors.r, recipe.factors.g, recipe.factors.b}) > 1)
        job_.note("MTL maps cannot be brighter than white", material);
    const glm::dvec2 offset = material.get(slot.offset), scale = material.get(slot.scale);
    text += statement;
    if (offset != glm::dvec2(0) || scale != glm::dvec2(1))
        text += fmt::format(" -o {:.6g} {:.6g} 0 -s {:.6g} {:.6g} 1", offset.x, offset.y, scale.x, scale.y);
    if (material.get(slot.wrapU) == Wrap::Clamp && material.get(slot.wrapV) == Wrap::Clamp)
        text += " -clamp on";
    // Named by content, so that an image which an older export still uses is never changed.
    const fs::path path = fs::path(UniqueWords()(job_.file.stem()) + "_textures") / packed->image.name();
    images.emplace(path, packed->image);
    text += fmt::format(" {}\n", path.string());
}

} // namespace raystage
