#include "plugins/exporters/glb_materials.h"

#include <glm/trigonometric.hpp>

#include <algorithm>

namespace raystage {
namespace {

using namespace keys::material;
using nlohmann::json;

json toJson(glm::dvec3 color) {
    return {color.r, color.g, color.b};
}

class MaterialWriter {
public:
    MaterialWriter(const Entity& material, GlbFile& file, ImagePacker& images, ExportJob& job)
        : material_(material), file_(file), images_(images), job_(job) {}

    json write() && {
        writeBase();
        writeEmission();
        writeGlass();
        writeSpecular();
        writeLayers();
        for (const TextureSlot* slot :
             {&iorMap, &anisotropyMap, &anisotropyRotationMap, &coatIorMap, &coatTintMap, &sheenMap, &bumpMap})
            if (has(*slot))
                job_.note(fmt::format("glTF has no {}, so it was left out", slot->image.key), material_);
        return std::move(result_);
    }

private:
    bool has(const TextureSlot& slot) const { return !material_.get(slot.image).empty(); }
    json& extension(const std::string& name) { return file_.extension(result_, "KHR_materials_" + name); }

    void writeBase() {
        json& block = result_["pbrMetallicRoughness"];
        block = {{"baseColorFactor", toJson(material_.get(baseColor))},
                 {"metallicFactor", material_.get(metallic)},
                 {"roughnessFactor", material_.get(roughness)}};
        block["baseColorFactor"].push_back(material_.get(alpha));
        const bool isSheer = has(alphaMap) || material_.get(alpha) < 1;
        map(block, "baseColorTexture",
            {{&baseColorMap, &baseColorMap, &baseColorMap, isSheer ? &alphaMap : nullptr}, true});
        map(block, "metallicRoughnessTexture",
            {{nullptr, &roughnessMap, material_.get(metallic) > 0 ? &metallicMap : nullptr}});
        if (map(result_, "normalTexture", ImageRecipe::ofData(normalMap)))
            result_["normalTexture"]["scale"] = material_.get(normalStrength);
        if (material_.get(alphaCutoff) > 0)
            result_.update({{"alphaMode", "MASK"}, {"alphaCutoff", material_.get(alphaCutoff)}});
        else if (isSheer)
            result_["alphaMode"] = "BLEND";
    }

    void writeEmission() {
        if (!givesLight(material_))
            return;
        const glm::dvec3 radiance = material_.get(emission) * material_.get(emissionStrength);
        const double excess = std::max({radiance.r, radiance.g, radiance.b, 1.0});
        result_["emissiveFactor"] = toJson(radiance / excess);
        if (excess > 1)
            extension("emissive_strength")["emissiveStrength"] = excess;
        map(result_, "emissiveTexture", ImageRecipe::ofColor(emissionMap));
    }

    void writeGlass() {
        if (Value(material_.get(ior)) != ior.defaultValue)
            extension("ior")["ior"] = material_.get(ior);
        if (material_.get(transmission) == 0)
            return;
        share(extension("transmission"), "transmission", transmissionMap, Channel::Red);
        if (material_.get(thinWalled)) {
            extension("volume") = {{"thicknessFactor", 0}};
            return;
        }
        // Any thickness above 0 makes it a solid. Only renderers that do not trace rays use the number.
        json& volume = extension("volume") = {{"thicknessFactor", material_.get(absorptionDistance)}};
        if (material_.get(absorptionColor) != glm::dvec3(1))
            volume.update({{"attenuationColor", toJson(material_.get(absorptionColor))},
                           {"attenuationDistance", material_.get(absorptionDistance)}});
    }

    /// The factor ends at 1, which is Raystage's 0.5. The colour may go beyond.
    void writeSpecular() {
        const double level = 2 * material_.get(specular);
        const glm::dvec3 tint = material_.get(specularTint);
        if (level == 1 && tint == glm::dvec3(1) && !has(specularMap) && !has(specularTintMap))
            return;
        json& block = extension("specular") = {{"specularFactor", std::min(level, 1.0)},
                                               {"specularColorFactor", toJson(tint * std::max(level, 1.0))}};
        map(block, "specularTexture", ImageRecipe::inChannel(specularMap, Channel::Alpha));
        map(block, "specularColorTexture", ImageRecipe::ofColor(specularTintMap));
    }

    void writeLayers() {
        if (material_.get(coat) > 0) {
            share(extension("clearcoat"), "clearcoat", coatMap, Channel::Red);
            share(extension("clearcoat"), "clearcoatRoughness", coatRoughnessMap, Channel::Green);
            if (material_.get(coatTint) != glm::dvec3(1) || Value(material_.get(coatIor)) != coatIor.defaultValue)
                job_.note("glTF's coat has no tint or IOR of its own", material_);
        }
        if (material_.get(sheen) > 0) {
            json& block = extension("sheen");
            block["sheenColorFactor"] = toJson(material_.get(sheenTint) * material_.get(sheen));
            map(block, "sheenColorTexture", ImageRecipe::ofColor(sheenTintMap));
            share(block, "sheenRoughness", sheenRoughnessMap, Channel::Alpha);
        }
        if (material_.get(anisotropy) > 0)
            extension("anisotropy") = {{"anisotropyStrength", material_.get(anisotropy)},
                                       {"anisotropyRotation", glm::radians(material_.get(anisotropyRotation))}};
    }

    /// Writes `name`Factor and `name`Texture.
    void share(json& block, const std::string& name, const TextureSlot& slot, Channel channel) {
        block[name + "Factor"] = std::get<double>(material_.value(*slot.input));
        map(block, name + "Texture", ImageRecipe::inChannel(slot, channel));
    }

    bool map(json& block, const std::string& key, const ImageRecipe& recipe) {
        constexpr std::array wraps{10497, 33071, 33648}; // in the order of Wrap
        const std::optional<ExportedImage> packed = images_.pack(material_, recipe);
        if (!packed)
            return false;
        const TextureSlot& slot = *packed->layout;
        const std::size_t sampler =
            file_.addOnce("samplers", {{"wrapS", wraps[std::size_t(material_.get(slot.wrapU))]},
                                       {"wrapT", wraps[std::size_t(material_.get(slot.wrapV))]}});
        json& use = block[key];
        use["index"] = file_.addOnce("textures", {{"source", file_.addImage(packed->image)}, {"sampler", sampler}});
        if (material_.get(slot.coordinates) == Coordinates::SecondUv)
            use["texCoord"] = 1;
        const glm::dvec2 offset = material_.get(slot.offset), scale = material_.get(slot.scale);
        const double angle = glm::radians(material_.get(slot.rotation));
        // glTF's V points down the image, so its transform acts about our (0, 1).
        if (offset != glm::dvec2(0) || scale != glm::dvec2(1) || angle != 0)
            file_.extension(use, "KHR_texture_transform") = {
                {"offset", {offset.x - scale.y * std::sin(angle), 1 - offset.y - scale.y * std::cos(angle)}},
                {"scale", {scale.x, scale.y}},
                {"rotation", angle}};
        return true;
    }

    const Entity& material_;
    GlbFile& file_;
    ImagePacker& images_;
    ExportJob& job_;
    json result_{{"name", material_.name()}, {"doubleSided", true}};
};

} // namespace

json gltfMaterialOf(const Entity& material, GlbFile& file, ImagePacker& images, ExportJob& job) {
    return MaterialWriter(material, file, images, job).write();
}

} // namespace raystage
