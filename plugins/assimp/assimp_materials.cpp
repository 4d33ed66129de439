#include "plugins/assimp/assimp_materials.h"

#include "plugins/assimp/text.h"

#include <cmath>

namespace raystage::importer {
namespace {

using glm::dvec3;

template <class T>
T valueOf(const aiMaterial& material, const char* key, unsigned type, unsigned index, T usual) {
    material.Get(key, type, index, usual);
    return usual;
}

std::optional<Texture> textureOf(const aiScene& scene, const aiMaterial& source, aiTextureType type, Job& job) {
    aiString path;
    unsigned uvSet = 0;
    if (source.GetTexture(type, 0, &path, nullptr, &uvSet) != aiReturn_SUCCESS)
        return std::nullopt;
    const aiTexture* carried = scene.GetEmbeddedTexture(path.C_Str());
    const Image image = carried ? job.images.embed(path.C_Str(), path.C_Str(),
                                                   {reinterpret_cast<const char*>(carried->pcData), carried->mWidth},
                                                   carried->achFormatHint)
                                : job.images.link(path.C_Str(), {job.folder()});
    const aiUVTransform transform = valueOf(source, AI_MATKEY_UVTRANSFORM(type, 0), aiUVTransform());
    return Texture{.image = image,
                   .offset = {transform.mTranslation.x, transform.mTranslation.y},
                   .scale = {transform.mScaling.x, transform.mScaling.y},
                   .uvSet = std::to_string(uvSet)};
}

} // namespace

Material phongMaterial(const aiScene& scene, const aiMaterial& source, Job& job) {
    Material material(source.GetName().C_Str(), job.report);
    const auto texture = [&](aiTextureType type) { return textureOf(scene, source, type, job); };
    const auto colorOrMap = [&](const std::string& input, aiTextureType type, const aiColor3D& color) {
        const std::optional<Texture> map = texture(type);
        if (map)
            material.setMap(input, *map);
        return map ? dvec3(1) : toGlm(color);
    };
    material.setColor(
        colorOrMap("base_color", aiTextureType_DIFFUSE, valueOf(source, AI_MATKEY_COLOR_DIFFUSE, aiColor3D(0.8f))));
    material.setEmission(
        colorOrMap("emission", aiTextureType_EMISSIVE, valueOf(source, AI_MATKEY_COLOR_EMISSIVE, aiColor3D(0.0f))));
    // The GGX lobe that is as wide as the Phong lobe with this exponent.
    material.setShare("roughness", std::pow(2 / (2 + valueOf(source, AI_MATKEY_SHININESS, 30.0f)), 0.25));
    const double alpha = valueOf(source, AI_MATKEY_OPACITY, 1.0f);
    if (alpha <= 0)
        material.note("materials that would be invisible are taken to be opaque");
    material.setShare("alpha", alpha <= 0 ? 1 : alpha);
    if (const std::optional<Texture> map = texture(aiTextureType_OPACITY))
        material.setOpacityMap(*map);
    if (const std::optional<Texture> map = texture(aiTextureType_NORMALS))
        material.setBumpMap(*map, 1);
    if (const std::optional<Texture> map = texture(aiTextureType_HEIGHT))
        material.setBumpMap(*map, 1);
    if (const std::optional<Texture> map = texture(aiTextureType_SPECULAR)) {
        material.setMap("specular", *map);
        material.setShare("specular", 1);
    }
    if (const std::optional<Texture> map = texture(aiTextureType_SHININESS))
        material.setGlossMap(*map);
    for (const aiTextureType type : {aiTextureType_LIGHTMAP, aiTextureType_REFLECTION})
        if (texture(type))
            material.dropMap(lowered(aiTextureTypeToString(type)));
    return material;
}

} // namespace raystage::importer
