#include "plugins/assimp/gltf_document.h"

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
        if (memberOf(source_, "extensions").contains("KHR_materials_pbrSpecularGlossiness"))
            readSpecularGlossiness(extension("pbrSpecularGlossiness"));
        else
            readMetallicRoughness(memberOf(source_, "pbrMetallicRoughness"));
        if (const auto normals = texture(source_, "normalTexture"))
            material_.setNormalMap(*normals, source_["normalTexture"].value("scale", 1.0));
        material_.setEmission(vectorOf(source_, "emissiveFactor", glm::dvec3(0)),
                              extension("emissive_strength").value("emissiveStrength", 1.0));
        map("emission", source_, "emissiveTexture");
        if (const Json& glass = extension("transmission"); !glass.empty()) {
            material_.setShare("transmission", glass.value("transmissionFactor", 0.0));
            map("transmission", glass, "transmissionTexture");
        }
        if (const Json& refraction = extension("ior"); !refraction.empty())
            material_.setIor(refraction.value("ior", 1.5));
        if (lacksSpecular())
            material_.removeSpecular();
        texture(source_, "occlusionTexture"); // a path tracer finds the occlusion itself, so nothing is lost
        reportTheRest();
        return std::move(material_);
    }

private:
    const Json& extension(const std::string& name) const { return extensionOf(source_, "KHR_materials_" + name); }

    bool lacksSpecular() const { return extension("specular").value("specularFactor", 1.0) == 0; }

    void readMetallicRoughness(const Json& block) {
        readColor(block, "baseColorFactor", "baseColorTexture");
        material_.setShare("metallic", block.value("metallicFactor", 1.0));
        material_.setShare("roughness", block.value("roughnessFactor", 1.0));
        map("metallic", block, "metallicRoughnessTexture", "blue");
        map("roughness", block, "metallicRoughnessTexture", "green");
        if (!memberOf(source_, "extensions").contains("KHR_materials_unlit"))
            return;
        material_.note("unlit materials are shown as matte surfaces that take light");
        material_.setShare("metallic", 0);
        material_.setShare("roughness", 1);
    }

    void readSpecularGlossiness(const Json& block) {
        readColor(block, "diffuseFactor", "diffuseTexture");
        material_.note("specular-glossiness materials are approximated by their diffuse colour and glossiness");
        const bool hasMap = texture(block, "specularGlossinessTexture").has_value();
        material_.setShare("roughness", hasMap ? 0.5 : 1 - block.value("glossinessFactor", 1.0));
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
        map("alpha", block, textureKey, "alpha");
    }

    void reportTheRest() {
        static const std::set<std::string> known{"KHR_materials_emissive_strength", "KHR_materials_transmission",
                                                 "KHR_materials_ior", "KHR_materials_unlit",
                                                 "KHR_materials_pbrSpecularGlossiness"};
        for (const auto& [name, block] : memberOf(source_, "extensions").items()) {
            if (known.contains(name))
                continue;
            if (name != "KHR_materials_specular" || !lacksSpecular())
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
        const std::optional<Image> found = image(holder["source"]);
        if (!found)
            return std::nullopt;

        const Json& transform = extensionOf(use, "KHR_texture_transform");
        const Json sampler = entry.contains("sampler") ? document_.item("samplers", entry["sampler"]) : Json::object();
        const glm::dvec2 offset = vectorOf(transform, "offset", glm::dvec3(0));
        const glm::dvec2 scale = vectorOf(transform, "scale", glm::dvec3(1));
        const double angle = transform.value("rotation", 0.0);
        // glTF's V points down the image, so its transform acts about our (0, 1).
        return Texture{.image = *found,
                       .offset = {offset.x + scale.y * std::sin(angle), 1 - offset.y - scale.y * std::cos(angle)},
                       .scale = scale,
                       .rotation = glm::degrees(angle),
                       .wrapU = wrapOf(sampler, "wrapS"),
                       .wrapV = wrapOf(sampler, "wrapT"),
                       .uvSet = std::to_string(transform.value("texCoord", use.value("texCoord", 0)))};
    }

    std::optional<Image> image(const Json& index) {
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
