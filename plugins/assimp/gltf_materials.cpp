#include "plugins/assimp/gltf_materials.h"

#include <glm/trigonometric.hpp>

namespace raystage::importer {
namespace {

std::string wrapOf(const Json& sampler, const std::string& key) {
    constexpr int clampToEdge = 33071, mirroredRepeat = 33648;
    const int mode = sampler.value(key, 0);
    if (mode == clampToEdge)
        return "clamp";
    return mode == mirroredRepeat ? "mirror" : "repeat";
}

class MaterialReader {
public:
    MaterialReader(const GltfDocument& document, Job& job, const Json& source)
        : document_(document), job_(job), source_(source), material_(source.value("name", ""), job.report) {}

    Material read() && {
        if (has("pbrSpecularGlossiness"))
            readSpecularGlossiness(extension("pbrSpecularGlossiness"));
        else
            readMetallicRoughness(memberOf(source_, "pbrMetallicRoughness"));
        if (const auto normals = texture(source_, "normalTexture"))
            material_.setNormalMap(*normals, source_["normalTexture"].value("scale", 1.0));
        if (has("unlit")) {
            readUnlit(memberOf(source_, "pbrMetallicRoughness"));
        } else {
            material_.setEmission(vectorOf(source_, "emissiveFactor", glm::dvec3(0)),
                                  extension("emissive_strength").value("emissiveStrength", 1.0));
            map("emission", source_, "emissiveTexture");
        }
        readGlass();
        readSpecular();
        readLayers();
        texture(source_, "occlusionTexture"); // a path tracer finds the occlusion itself, so nothing is lost
        reportTheRest();
        return std::move(material_);
    }

private:
    const Json& extension(const std::string& name) const { return extensionOf(source_, "KHR_materials_" + name); }

    bool has(const std::string& name) const {
        return memberOf(source_, "extensions").contains("KHR_materials_" + name);
    }

    void readMetallicRoughness(const Json& block) {
        readColor(block, "baseColorFactor", "baseColorTexture");
        material_.setShare("metallic", block.value("metallicFactor", 1.0));
        material_.setShare("roughness", block.value("roughnessFactor", 1.0));
        map("metallic", block, "metallicRoughnessTexture", "blue");
        map("roughness", block, "metallicRoughnessTexture", "green");
    }

    /// A black surface that gives off its colour looks the same in any light.
    void readUnlit(const Json& block) {
        material_.setEmission(vectorOf(block, "baseColorFactor", glm::dvec3(1)));
        map("emission", block, "baseColorTexture");
        material_.setColor(glm::dvec3(0));
        material_.setShare("metallic", 0);
        material_.setShare("specular", 0);
        material_.tintByVertexColors("emission");
    }

    void readGlass() {
        if (const double ior = extension("ior").value("ior", 0.0); ior > 0)
            material_.setIor(ior);
        if (!has("transmission"))
            return;
        share("transmission", extension("transmission"), "transmission", "red");
        const Json& volume = extension("volume");
        // The format means a thin wall where there is no volume, but Blender reads and writes its solid glass that way.
        material_.set("thin_walled", has("volume") && volume.value("thicknessFactor", 0.0) <= 0);
        if (volume.contains("attenuationDistance")) {
            material_.setTint("absorption_color", vectorOf(volume, "attenuationColor", glm::dvec3(1)));
            material_.set("absorption_distance", std::clamp(volume["attenuationDistance"].get<double>(), 1e-9, 1e12));
        }
        texture(volume, "thicknessTexture"); // a path tracer finds the thickness itself
    }

    /// A factor of 1 is Raystage's 0.5, which leaves room for a colour that is brighter than white.
    void readSpecular() {
        if (!has("specular"))
            return;
        const Json& block = extension("specular");
        const glm::dvec3 tint = vectorOf(block, "specularColorFactor", glm::dvec3(1));
        const double excess = std::max({tint.r, tint.g, tint.b, 1.0});
        material_.setShare("specular", block.value("specularFactor", 1.0) * excess / 2);
        material_.setTint("specular_tint", tint / excess);
        map("specular", block, "specularTexture", "alpha");
        map("specular_tint", block, "specularColorTexture");
    }

    void readLayers() {
        if (const Json& coat = extension("clearcoat"); !coat.empty()) {
            share("coat", coat, "clearcoat", "red");
            share("coat_roughness", coat, "clearcoatRoughness", "green");
            if (texture(coat, "clearcoatNormalTexture"))
                material_.dropMap("coat normals");
        }
        if (const Json& sheen = extension("sheen"); !sheen.empty()) {
            const glm::dvec3 tint = vectorOf(sheen, "sheenColorFactor", glm::dvec3(0));
            material_.setShare("sheen", meanOf(tint) > 0 ? 1 : 0);
            material_.setTint("sheen_tint", tint);
            map("sheen_tint", sheen, "sheenColorTexture");
            share("sheen_roughness", sheen, "sheenRoughness", "alpha");
        }
        if (const Json& grain = extension("anisotropy"); !grain.empty()) {
            material_.setShare("anisotropy", grain.value("anisotropyStrength", 0.0));
            material_.set("anisotropy_rotation", std::fmod(glm::degrees(grain.value("anisotropyRotation", 0.0)), 360));
            map("anisotropy", grain, "anisotropyTexture", "blue");
            if (grain.contains("anisotropyTexture"))
                material_.dropMap("direction of anisotropy");
        }
    }

    /// Reads `name`Factor and `name`Texture.
    void share(const std::string& input, const Json& block, const std::string& name, const std::string& channel) {
        material_.setShare(input, block.value(name + "Factor", 0.0));
        map(input, block, name + "Texture", channel);
    }

    void readSpecularGlossiness(const Json& block) {
        readColor(block, "diffuseFactor", "diffuseTexture");
        material_.note("specular-glossiness materials are approximated by their diffuse colour and glossiness");
        const double gloss = block.value("glossinessFactor", 1.0);
        material_.setShare("roughness", 1 - gloss);
        if (std::optional<Texture> found = texture(block, "specularGlossinessTexture")) {
            found->channel = "alpha";
            material_.setGlossMap(*found, gloss);
        }
    }

    void readColor(const Json& block, const std::string& factorKey, const std::string& textureKey) {
        material_.setColor(vectorOf(block, factorKey, glm::dvec3(1)));
        map("base_color", block, textureKey);
        const std::string mode = source_.value("alphaMode", "OPAQUE");
        const double cutoff = mode == "MASK" ? source_.value("alphaCutoff", 0.5) : 0;
        if (mode != "BLEND" && cutoff <= 0)
            return;
        const double alpha = block.contains(factorKey) ? block[factorKey].at(3).get<double>() : 1;
        if (mode == "MASK" && (alpha < cutoff || !texture(block, textureKey)))
            return material_.setShare("alpha", alpha < cutoff ? 0 : 1);
        material_.setShare("alpha", alpha);
        material_.setShare("alpha_cutoff", cutoff);
        material_.tintByVertexColors("alpha");
        map("alpha", block, textureKey, "alpha");
    }

    void reportTheRest() {
        static const std::set<std::string> known{"KHR_materials_emissive_strength",
                                                 "KHR_materials_transmission",
                                                 "KHR_materials_ior",
                                                 "KHR_materials_unlit",
                                                 "KHR_materials_pbrSpecularGlossiness",
                                                 "KHR_materials_volume",
                                                 "KHR_materials_specular",
                                                 "KHR_materials_clearcoat",
                                                 "KHR_materials_sheen",
                                                 "KHR_materials_anisotropy"};
        for (const auto& [name, block] : memberOf(source_, "extensions").items()) {
            if (known.contains(name))
                continue;
            material_.note(name + " is not supported and was left out");
            for (const auto& [key, value] : block.items())
                if (key.ends_with("Texture") && value.contains("index"))
                    texture(block, key);
        }
    }

    void map(const std::string& input, const Json& block, const std::string& key, const std::string& channel = {}) {
        if (std::optional<Texture> found = texture(block, key)) {
            found->channel = channel;
            material_.setMap(input, *found);
        }
    }

    /// Also hands its image to the host, which lists the images that no material uses.
    std::optional<Texture> texture(const Json& block, const std::string& key) {
        if (!block.contains(key))
            return std::nullopt;
        const Json& use = block[key];
        const Json& entry = document_.item("textures", use.at("index"));
        const Json& holder = entry.contains("source") ? entry : extensionOf(entry, "EXT_texture_webp");
        if (!holder.contains("source")) {
            material_.note("textures that are only in KTX2, AVIF or DDS form are not supported and were left out");
            return std::nullopt;
        }

        const Json& transform = extensionOf(use, "KHR_texture_transform");
        const Json sampler = entry.contains("sampler") ? document_.item("samplers", entry["sampler"]) : Json::object();
        const glm::dvec2 offset = vectorOf(transform, "offset", glm::dvec3(0));
        const glm::dvec2 scale = vectorOf(transform, "scale", glm::dvec3(1));
        const double angle = transform.value("rotation", 0.0);
        // glTF's V points down the image, so its transform acts about our (0, 1).
        return Texture{.image = image(holder["source"]),
                       .offset = {offset.x + scale.y * std::sin(angle), 1 - offset.y - scale.y * std::cos(angle)},
                       .scale = scale,
                       .rotation = glm::degrees(angle),
                       .wrapU = wrapOf(sampler, "wrapS"),
                       .wrapV = wrapOf(sampler, "wrapT"),
                       .uvSet = std::to_string(transform.value("texCoord", use.value("texCoord", 0)))};
    }

    Image image(const Json& index) {
        const Json& entry = document_.item("images", index);
        const auto embed = [&](std::string_view bytes, const std::string& type) {
            return job_.images.embed(index.dump(), entry.value("name", ""), bytes, type.substr(type.find('/') + 1));
        };
        if (entry.contains("bufferView"))
            return embed(document_.bufferView(entry["bufferView"]), entry.value("mimeType", ""));
        const auto& uri = entry.at("uri").get_ref<const std::string&>();
        if (const std::optional<std::string> bytes = bytesOfDataUri(uri))
            return embed(*bytes, entry.value("mimeType", uri.substr(0, uri.find(';'))));
        return job_.images.link(pathOfUri(uri), {job_.folder()});
    }

    const GltfDocument& document_;
    Job& job_;
    const Json& source_;
    Material material_;
};

} // namespace

std::vector<Material> readGltfMaterials(const GltfDocument& document, Job& job) {
    std::vector<Material> materials;
    for (const Json& source : memberOf(document.json, "materials"))
        materials.push_back(MaterialReader(document, job, source).read());
    return materials;
}

} // namespace raystage::importer
