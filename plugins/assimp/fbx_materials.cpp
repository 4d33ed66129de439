#include "plugins/assimp/fbx_materials.h"

#include "plugins/assimp/text.h"

#include <assimp/Base64.hpp>

namespace raystage::importer {
namespace {

using glm::dvec3;

/// One input of a shader: its property, the property that takes its map, and the property that multiplies both.
struct Input {
    std::string value, map, weight;
};

/// What one physically based shader calls each input. An empty name is an input that it lacks.
struct Shader {
    std::string prefix;
    Input color, metallic, roughness, transmission, emission;
    Input specular;
    std::string ior, coatIor, glassColor, thinSwitch, anisotropyTurns, opacityMap, normalMap, bumpMap, bumpStrength,
        glossSwitch;
    std::map<std::string, Input> moreShares, tints; ///< by Raystage's key
};

const std::vector<Shader>& physicalShaders() {
    static const std::vector<Shader> shaders{
        {.prefix = "3dsMax|Parameters|", // Physical Material
         .color = {"base_color", "base_color_map", "base_weight"},
         .metallic = {"metalness", "metalness_map"},
         .roughness = {"roughness", "roughness_map"},
         .transmission = {"transparency", "transparency_map"},
         .emission = {"emit_color", "emit_color_map", "emission"},
         .specular = {"reflectivity", "reflectivity_map"},
         .ior = "trans_ior",
         .coatIor = "coat_ior",
         .glassColor = "trans_color",
         .thinSwitch = "thin_walled",
         .opacityMap = "cutout_map",
         .bumpMap = "bump_map",
         .bumpStrength = "bump_map_amt",
         .glossSwitch = "roughness_inv",
         .moreShares = {{"coat", {"coating", "coat_map"}},
                        {"coat_roughness", {"coat_roughness", "coat_rough_map"}},
                        {"sheen", {"sheen", "sheen_map"}},
                        {"sheen_roughness", {"sheen_roughness", "sheen_rough_map"}}},
         .tints = {{"specular_tint", {"refl_color", "refl_color_map"}},
                   {"coat_tint", {"coat_color", "coat_color_map"}},
                   {"sheen_tint", {"sheen_color", "sheen_color_map"}}}},
        {.prefix = "3dsMax|main|", // PBR Material (Metal/Rough)
         .color = {"basecolor", "base_color_map"},
         .metallic = {"metalness", "metalness_map"},
         .roughness = {"roughness", "roughness_map"},
         .emission = {"emit_color", "emit_color_map"},
         .opacityMap = "opacity_map",
         .normalMap = "norm_map",
         .bumpStrength = "bump_map_amt",
         .glossSwitch = "useGlossiness"},
        {.prefix = "Maya|", // Standard Surface
         .color = {"baseColor", "baseColor", "base"},
         .metallic = {"metalness", "metalness"},
         .roughness = {"specularRoughness", "specularRoughness"},
         .transmission = {"transmission", "transmission"},
         .emission = {"emissionColor", "emissionColor", "emission"},
         .specular = {"specular", "specular"},
         .ior = "specularIOR",
         .coatIor = "coatIOR",
         .glassColor = "transmissionColor",
         .thinSwitch = "thinWalled",
         .anisotropyTurns = "specularRotation",
         .opacityMap = "opacity",
         .bumpMap = "normalCamera",
         .moreShares = {{"coat", {"coat", "coat"}},
                        {"coat_roughness", {"coatRoughness", "coatRoughness"}},
                        {"sheen", {"sheen", "sheen"}},
                        {"sheen_roughness", {"sheenRoughness", "sheenRoughness"}},
                        {"anisotropy", {"specularAnisotropy", "specularAnisotropy"}}},
         .tints = {{"specular_tint", {"specularColor", "specularColor"}},
                   {"coat_tint", {"coatColor", "coatColor"}},
                   {"sheen_tint", {"sheenColor", "sheenColor"}}}},
        {.prefix = "Maya|", // Stingray PBS
         .color = {"base_color", "TEX_color_map"},
         .metallic = {"metallic", "TEX_metallic_map"},
         .roughness = {"roughness", "TEX_roughness_map"},
         .emission = {"emissive", "TEX_emissive_map", "emissive_intensity"},
         .normalMap = "TEX_normal_map"}};
    return shaders;
}

/// As in Blender, a map takes the place of its input's value.
class MaterialReader {
public:
    MaterialReader(const FbxObject& source, Material& material, std::map<std::string, Texture> textures)
        : source_(source), material_(material), textures_(std::move(textures)) {}

    void readPhysical(const Shader& shader) {
        prefix_ = shader.prefix;
        readColors(shader.color, shader.emission);
        readShare("metallic", shader.metallic);
        readShare("transmission", shader.transmission);
        if (number(shader.glossSwitch, 0) == 1) {
            material_.setShare("roughness", 1 - number(shader.roughness.value, 0.5));
            readGlossMap(shader.roughness.map);
        } else {
            readShare("roughness", shader.roughness);
        }
        material_.setIor(number(shader.ior, 1.5));
        // A weight of 1 is the reflection that the index of refraction gives.
        material_.setShare("specular",
                           (useMap("specular", shader.specular.map) ? 1 : number(shader.specular.value, 1)) / 2);
        readLayers(shader);
        material_.setShare("alpha", meanOf(source_.vector(prefix_ + shader.opacityMap, dvec3(1))));
        readOpacityMap(shader.opacityMap);
        readRelief(shader.normalMap, shader.bumpMap, number(shader.bumpStrength, 1));
    }

    void readClassic(bool isFromBlender) {
        readColors({"DiffuseColor", "DiffuseColor", "DiffuseFactor"},
                   {"EmissiveColor", "EmissiveColor", "EmissiveFactor"});
        const double shininess = number(source_.sets("Shininess") ? "Shininess" : "ShininessExponent", 20);
        const bool isMatte = lowered((*source_.record)["ShadingModel"].value().text) == "lambert";
        material_.setShare("roughness", isMatte ? 1 : 1 - std::sqrt(std::max(shininess, 0.0)) / 10);
        const double tint = meanOf(source_.vector("SpecularColor", dvec3(0.5)));
        const double level = number("SpecularFactor", 1) * (isFromBlender ? 2 : tint);
        if (!isMatte && (useMap("specular", "SpecularFactor") || useMap("specular", "SpecularColor")))
            material_.setShare("specular", 1);
        else if (isMatte || level == 0)
            material_.removeSpecular();
        else
            material_.setShare("specular", level);
        // Only Blender means roughness and metal by these; Maya gives every Phong material a reflection of 0.5.
        if (isFromBlender) {
            readShare("metallic", {"ReflectionFactor", "ReflectionFactor"});
            if (useMap("roughness", "ShininessExponent"))
                material_.setShare("roughness", 1);
        } else if (!isMatte) {
            readGlossMap("ShininessExponent");
        }
        material_.setShare("alpha", classicAlpha());
        readOpacityMap("TransparentColor");
        readOpacityMap("TransparencyFactor");
        readRelief("NormalMap", "Bump", isFromBlender ? number("BumpFactor", 1) : 1);
    }

    void reportUnusedMaps() const {
        for (const auto& [property, texture] : textures_)
            if (!property.starts_with(prefix_ + "mapM")) // 3ds Max lists each map again by number
                material_.dropMap(property.substr(property.rfind('|') + 1));
    }

private:
    double number(const std::string& key, double usual) const { return source_.number(prefix_ + key, usual); }

    void readLayers(const Shader& shader) {
        for (const auto& [key, input] : shader.moreShares)
            if (source_.property(prefix_ + input.value))
                readShare(key, input);
        for (const auto& [key, input] : shader.tints)
            material_.setTint(key, useMap(key, input.map) ? dvec3(1) : source_.vector(prefix_ + input.value, dvec3(1)));
        material_.setIor(number(shader.coatIor, 1.5), "coat_ior");
        material_.set("thin_walled", number(shader.thinSwitch, 0) != 0);
        if (const double turns = number(shader.anisotropyTurns, 0); std::isnormal(turns))
            material_.set("anisotropy_rotation", 360 * std::fmod(turns, 1));
        // Raystage's glass takes the base colour.
        const Json& known = material_.properties();
        if (!known.contains("base_color_map") && !known.contains("transmission_map") && !shader.glassColor.empty()) {
            const dvec3 base(known["base_color"][0].get<double>(), known["base_color"][1].get<double>(),
                             known["base_color"][2].get<double>());
            const double glass = known.value("transmission", 0.0) * (1 - known.value("metallic", 0.0));
            material_.setColor(base + (source_.vector(prefix_ + shader.glassColor, dvec3(1)) - base) * glass);
        }
    }

    double classicAlpha() const {
        if (source_.sets("Opacity"))
            return number("Opacity", 1);
        // Maya leaves the factor at 1 and varies the colour. The others vary the factor.
        const double factor = number("TransparencyFactor", 0);
        return 1 - factor * (factor < 1 ? 1 : meanOf(source_.vector("TransparentColor", dvec3(0))));
    }

    void readColors(const Input& color, const Input& emission) {
        const auto read = [&](const std::string& key, const Input& input, double usual) {
            return useMap(key, input.map) ? dvec3(1) : source_.vector(prefix_ + input.value, dvec3(usual));
        };
        material_.setColor(read("base_color", color, 0.8) * number(color.weight, 1));
        // A map on the weight takes the weight's place, and is reported.
        const bool hasWeightMap = textures_.contains(prefix_ + emission.weight + "_map");
        material_.setEmission(read("emission", emission, 0), hasWeightMap ? 1 : number(emission.weight, 1));
    }

    void readShare(const std::string& key, const Input& input) {
        if (!input.value.empty())
            material_.setShare(key, useMap(key, input.map) ? 1 : number(input.value, 0));
    }

    void readOpacityMap(const std::string& key) {
        if (const std::optional<Texture> texture = takeTexture(key)) {
            material_.setOpacityMap(*texture);
            material_.setShare("alpha", 1);
        }
    }

    void readRelief(const std::string& normalKey, const std::string& bumpKey, double strength) {
        if (const std::optional<Texture> texture = takeTexture(normalKey))
            material_.setNormalMap(*texture, strength);
        if (const std::optional<Texture> texture = takeTexture(bumpKey))
            material_.setBumpMap(*texture, strength);
    }

    void readGlossMap(const std::string& key) {
        if (const std::optional<Texture> texture = takeTexture(key))
            material_.setGlossMap(*texture);
    }

    bool useMap(const std::string& input, const std::string& key) {
        const std::optional<Texture> texture = takeTexture(key);
        if (texture)
            material_.setMap(input, *texture);
        return texture.has_value();
    }

    std::optional<Texture> takeTexture(const std::string& key) {
        const auto entry = textures_.extract(prefix_ + key);
        return entry.empty() || number(key + "_on", 1) == 0 ? std::nullopt : std::optional(entry.mapped());
    }

    const FbxObject& source_;
    Material& material_;
    std::map<std::string, Texture> textures_; ///< by property; they leave it as they are used
    std::string prefix_;
};

/// The relative name first, then the absolute one.
std::vector<std::string> fileNamesOf(const FbxObject& object) {
    std::vector<std::string> names;
    for (const char* key : {"RelativeFilename", "FileName", "Filename"})
        if (const std::string_view name = (*object.record)[key].value().text; !name.empty())
            names.emplace_back(name);
    return names;
}

std::string contentOf(const FbxObject& video, bool isBinary) {
    std::string bytes;
    for (const FbxValue& piece : (*video.record)["Content"].values) {
        if (isBinary) {
            bytes += piece.text;
        } else {
            const std::vector<std::uint8_t> decoded = Assimp::Base64::Decode(std::string(piece.text));
            bytes.append(decoded.begin(), decoded.end());
        }
    }
    return bytes;
}

bool isTexture(const FbxObject::Source& source) {
    return source.object->record->name.ends_with("Texture");
}

} // namespace

FbxMaterials::FbxMaterials(const FbxOutline& outline, Job& job) : job_(job), isFromBlender_(outline.isFromBlender()) {
    for (const FbxObject* video : outline.all("Video")) {
        const std::string bytes = contentOf(*video, outline.isBinary());
        const std::vector<std::string> names = fileNamesOf(*video);
        if (bytes.empty() || names.empty())
            continue;
        const std::string& name = names.back();
        const Image image = job.images.embed(name, name, bytes, name.substr(name.rfind('.') + 1));
        for (const std::string& alias : names)
            embedded_.emplace(alias, image);
    }
}

std::optional<Texture> FbxMaterials::textureOf(const FbxObject& connected, const Material& material) const {
    // Layered and procedural textures hold other textures. The limit ends a loop of them.
    const FbxObject* source = &connected;
    for (int depth = 0; depth < 16 && fileNamesOf(*source).empty(); ++depth) {
        const auto inner = std::ranges::find_if(source->sources, isTexture);
        if (inner == source->sources.end())
            break;
        material.note("of layered and procedural textures, only the first image is used");
        source = inner->object;
    }
    std::vector<std::string> names = fileNamesOf(*source);
    for (const FbxObject* video : source->all("Video"))
        std::ranges::copy(fileNamesOf(*video), std::back_inserter(names));
    if (names.empty()) {
        material.note("textures that have no image were left out");
        return std::nullopt;
    }
    const auto carried = std::ranges::find_if(names, [&](const std::string& name) { return embedded_.contains(name); });
    const auto present = std::ranges::find_if(names, [&](const std::string& name) {
        std::error_code absent;
        return std::filesystem::is_regular_file(job_.folder() / name, absent);
    });
    const Image image = carried != names.end()
                            ? embedded_.at(*carried)
                            : job_.images.link(present != names.end() ? *present : names[0], {job_.folder()});
    const auto wrap = [&](const char* key) { return source->number(key, 0) == 0 ? "repeat" : "clamp"; };
    const std::string_view uvSet = source->text("UVSet");
    return Texture{.image = image,
                   .offset = source->vector("Translation", dvec3(0)),
                   .scale = source->vector("Scaling", dvec3(1)),
                   .rotation = source->vector("Rotation", dvec3(0)).z,
                   .wrapU = wrap("WrapModeU"),
                   .wrapV = wrap("WrapModeV"),
                   .uvSet = std::string(uvSet == "default" ? "" : uvSet)};
}

Material FbxMaterials::read(const FbxObject& source) const {
    Material material(source.name, job_.report);
    std::map<std::string, Texture> textures;
    for (const FbxObject::Source& connection : source.sources)
        if (isTexture(connection))
            if (const std::optional<Texture> texture = textureOf(*connection.object, material))
                textures.emplace(connection.property, *texture);

    MaterialReader reader(source, material, std::move(textures));
    const auto shader = std::ranges::find_if(physicalShaders(), [&](const Shader& candidate) {
        return source.sets(candidate.prefix + candidate.color.value);
    });
    if (shader != physicalShaders().end())
        reader.readPhysical(*shader);
    else
        reader.readClassic(isFromBlender_);
    reader.reportUnusedMaps();
    return material;
}

} // namespace raystage::importer
