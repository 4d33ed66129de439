#include "scenegraph/schema/entity.h"

namespace raystage::keys::material {
namespace {

using glm::dvec2;
using glm::dvec3;
using enum Type;
using Condition = std::function<bool(const Entity&)>;

Property onMaterials(Property property) {
    property.invalidates = Stage::Materials;
    return property;
}

Key<double> share(const char* key, double value, std::string_view help, Condition appliesTo = {}) {
    return Key<double>(onMaterials({.key = key,
                                    .type = Number,
                                    .defaultValue = value,
                                    .minimum = 0,
                                    .maximum = 1,
                                    .help = help,
                                    .appliesTo = std::move(appliesTo)}));
}

Key<dvec3> color(const std::string& key, double grey, std::string_view help, Condition appliesTo = {}) {
    return Key<dvec3>(onMaterials({.key = key,
                                   .type = Color,
                                   .defaultValue = dvec3(grey),
                                   .minimum = 0,
                                   .maximum = 1,
                                   .help = help,
                                   .appliesTo = std::move(appliesTo)}));
}

template <class T>
Key<T> choice(const std::string& key, std::vector<std::string_view> choices, std::string_view help,
              Condition appliesTo = {}) {
    return Key<T>(onMaterials({.key = key,
                               .type = Choice,
                               .defaultValue = 0,
                               .choices = std::move(choices),
                               .help = help,
                               .appliesTo = std::move(appliesTo)}));
}

Condition both(const Condition& first, const Condition& second) {
    return [=](const Entity& entity) { return (!first || first(entity)) && second(entity); };
}

Condition withMap(const TextureSlot& slot) {
    return [&slot](const Entity& entity) { return !entity.get(slot.image).empty(); };
}

bool isPrincipled(const Entity& entity) {
    return entity.get(model) == SurfaceModel::Principled;
}
bool isPhong(const Entity& entity) {
    return entity.get(model) == SurfaceModel::Phong;
}
bool canTransmit(const Entity& entity) {
    return isPrincipled(entity) || isPhong(entity);
}

Condition above0(const Key<double>& key) {
    return both([&key](const Entity& entity) { return key.appliesTo(entity); },
                [&key](const Entity& entity) { return entity.get(key) > 0; });
}

bool isSolidGlass(const Entity& entity) {
    return canTransmit(entity) && entity.get(transmission) > 0 && !entity.get(thinWalled);
}

TextureSlot declare(const TextureSlot& slot, const std::string& key, const Property* input, bool isScalar,
                    std::string_view help) {
    const Condition applies = input ? input->appliesTo : Condition();
    const auto showing = [&](auto test) {
        return both(applies, [&slot, test](const Entity& entity) { return test(entity.get(slot.image)); });
    };
    const Condition isFile = showing([](const ImageSource& image) { return image.isFile(); });
    const Condition isLaidOut =
        showing([](const ImageSource& image) { return !image.empty() && image.pattern() != Pattern::VertexColor; });
    const auto pair = [&](const char* suffix, double value, std::string_view about) {
        return Key<dvec2>(onMaterials(
            {.key = key + suffix, .type = Pair, .defaultValue = dvec2(value), .help = about, .appliesTo = isLaidOut}));
    };
    const std::vector<std::string_view> wraps{"repeat", "clamp", "mirror"};
    return {Key<ImageSource>(onMaterials({.key = key,
                                          .type = Image,
                                          .defaultValue = ImageSource(),
                                          .takesPatterns = true,
                                          .help = help,
                                          .appliesTo = applies})),
            choice<Channel>(key + "_channel", {"red", "green", "blue", "alpha"}, "The channel that is read.",
                            both(applies, withMap(slot))),
            choice<ColorSpace>(key + "_color_space", {"automatic", "srgb", "data"},
                               "How whole-number images are read. Automatic is sRGB for colours, and data otherwise.",
                               isFile),
            color(key + "_color_a", 1, "What an image's white becomes, or a pattern's first colour.", isLaidOut),
            color(key + "_color_b", 0, "What its black becomes, or the second colour. Swap the two to invert a map.",
                  isLaidOut),
            choice<Coordinates>(
                key + "_coordinates", {"uv", "uv2", "box"},
                "Box projects along the object's axes, one unit to the metre. A mesh with no UVs gets it too.",
                isLaidOut),
            pair("_offset", 0, "Added to the coordinates after scaling and rotating."),
            pair("_scale", 1, "Multiplies the coordinates: 2 repeats the image twice."),
            Key<double>(onMaterials({.key = key + "_rotation",
                                     .type = Number,
                                     .defaultValue = 0.0,
                                     .unit = "°",
                                     .help = "Turns the scaled coordinates anticlockwise about their origin.",
                                     .appliesTo = isLaidOut})),
            choice<Wrap>(key + "_wrap_u", wraps, "What lies past the sides of the image.", isFile),
            choice<Wrap>(key + "_wrap_v", wraps, "What lies past the top and bottom of the image.", isFile),
            input,
            isScalar};
}

TextureSlot mapOver(const TextureSlot& slot, const Property& input) {
    return declare(slot, input.key + "_map", &input, input.type == Number,
                   "An image or a pattern that multiplies the value above.");
}

Key<double> indexOfRefraction(const char* key, std::string_view help, Condition appliesTo) {
    return Key<double>(onMaterials({.key = key,
                                    .type = Number,
                                    .defaultValue = 1.5,
                                    .minimum = 1,
                                    .maximum = 10,
                                    .help = help,
                                    .appliesTo = std::move(appliesTo)}));
}

Key<bool> toggle(const char* key, std::string_view help, Condition appliesTo = {}) {
    return Key<bool>(onMaterials(
        {.key = key, .type = Toggle, .defaultValue = false, .help = help, .appliesTo = std::move(appliesTo)}));
}

} // namespace

const Key<SurfaceModel> model =
    choice<SurfaceModel>("model", {"principled", "lambert", "oren_nayar", "phong"},
                         "Principled covers real materials. The others are the textbook models.");
const Key<dvec3> baseColor =
    color("base_color", 0.8, "Diffuse colour, the reflectance of metal, and the tint of glass.");
const Key<bool> vertexColors = toggle("vertex_colors", "Multiplies the base colour by the mesh's own colours.");
const Key<double> metallic = share("metallic", 0, "0 for plastic, wood or glass; 1 for metal.", isPrincipled);
const Key<double> roughness =
    share("roughness", 0.5, "0 is polished, 1 is matte. For Oren-Nayar, 0 is Lambert.",
          [](const Entity& entity) { return isPrincipled(entity) || entity.get(model) == SurfaceModel::OrenNayar; });
const Key<double> ior =
    indexOfRefraction("ior", "Index of refraction. It also sets how strongly a non-metal reflects.", canTransmit);
const Key<double> specular =
    share("specular", 0.5, "Scales a non-metal's head-on reflection: 0.5 is what its IOR gives.", isPrincipled);
const Key<dvec3> specularTint =
    color("specular_tint", 1, "Tints a non-metal's head-on reflection, and the edge of a metal.", isPrincipled);
const Key<double> anisotropy =
    share("anisotropy", 0, "Stretches highlights along U, as on brushed metal.", isPrincipled);
const Key<double> anisotropyRotation(onMaterials({.key = "anisotropy_rotation",
                                                  .type = Number,
                                                  .defaultValue = 0.0,
                                                  .unit = "°",
                                                  .help = "Turns the direction of the stretch.",
                                                  .appliesTo = above0(anisotropy)}));

const Key<dvec3> ambient = color("ambient", 0.2, "Reflects ambient light in Whitted mode.", isPhong);
const Key<dvec3> specularColor = color("specular_color", 0.2, "Colour of the highlight.", isPhong);
const Key<double> shininess(onMaterials({.key = "shininess",
                                         .type = Number,
                                         .defaultValue = 32.0,
                                         .minimum = 0,
                                         .maximum = 10000,
                                         .help = "The highlight's exponent: higher is smaller.",
                                         .appliesTo = isPhong}));
const Key<Highlight> highlight =
    choice<Highlight>("highlight", {"half_vector", "reflection"},
                      "In Whitted mode, (S.N)^n as in OpenGL, or Phong's own (R.V)^n.", isPhong);
const Key<double> reflectivity =
    share("reflectivity", 0, "The share of the colour that comes from a mirror reflection.", isPhong);

const Key<double> transmission = share("transmission", 0, "1 turns what is not metal into glass.", canTransmit);
const Key<bool> thinWalled =
    toggle("thin_walled", "A pane or a bubble, which does not bend light, rather than a solid.", above0(transmission));
const Key<dvec3> absorptionColor =
    color("absorption_color", 1, "What is left of white light after the absorption distance inside.", isSolidGlass);
const Key<double> absorptionDistance(onMaterials({.key = "absorption_distance",
                                                  .type = Number,
                                                  .defaultValue = 0.1,
                                                  .minimum = 1e-9,
                                                  .unit = "m",
                                                  .help = "The thickness at which glass shows its absorption colour.",
                                                  .appliesTo = isSolidGlass}));

const Key<double> coat =
    share("coat", 0, "A clear layer on top, such as lacquer. Normal and bump maps lie under it.", isPrincipled);
const Key<double> coatRoughness = share("coat_roughness", 0.03, "0 is polished.", above0(coat));
const Key<double> coatIor = indexOfRefraction("coat_ior", "Sets how strongly the coat reflects.", above0(coat));
const Key<dvec3> coatTint = color("coat_tint", 1, "Tints what is under the coat, more so at a slant.", above0(coat));
const Key<double> sheen = share("sheen", 0, "A layer of fine fibres, such as velvet or dust.", isPrincipled);
const Key<double> sheenRoughness = share("sheen_roughness", 0.5, "Lower keeps the sheen to the edges.", above0(sheen));
const Key<dvec3> sheenTint = color("sheen_tint", 1, "Colour of the fibres.", above0(sheen));

const Key<dvec3> emission(onMaterials({.key = "emission",
                                       .type = Color,
                                       .defaultValue = dvec3(0),
                                       .minimum = 0,
                                       .help = "Radiance given off by both sides."}));
const Key<double> emissionStrength(onMaterials({.key = "emission_strength",
                                                .type = Number,
                                                .defaultValue = 1.0,
                                                .minimum = 0,
                                                .help = "Multiplies the emission."}));
const Key<double> alpha = share("alpha", 1, "Coverage: light passes straight through the rest.");
const Key<double> alphaCutoff =
    share("alpha_cutoff", 0, "Above 0, alpha below this is a hole and the rest is solid.", withMap(alphaMap));
const Key<double> normalStrength(onMaterials({.key = "normal_strength",
                                              .type = Number,
                                              .defaultValue = 1.0,
                                              .minimum = -100,
                                              .maximum = 100,
                                              .help = "Scales the slopes of the normal map.",
                                              .appliesTo = withMap(normalMap)}));
const Key<NormalFormat> normalFormat =
    choice<NormalFormat>("normal_format", {"opengl", "directx"},
                         "Green points up the image in OpenGL's maps, and down in DirectX's.", withMap(normalMap));
const Key<double> bumpHeight(onMaterials({.key = "bump_height",
                                          .type = Number,
                                          .defaultValue = 0.002,
                                          .unit = "m",
                                          .help = "How far white stands above black.",
                                          .appliesTo = withMap(bumpMap)}));

const TextureSlot baseColorMap = mapOver(baseColorMap, baseColor);
const TextureSlot metallicMap = mapOver(metallicMap, metallic);
const TextureSlot roughnessMap = mapOver(roughnessMap, roughness);
const TextureSlot iorMap = mapOver(iorMap, ior);
const TextureSlot specularMap = mapOver(specularMap, specular);
const TextureSlot specularTintMap = mapOver(specularTintMap, specularTint);
const TextureSlot anisotropyMap = mapOver(anisotropyMap, anisotropy);
const TextureSlot anisotropyRotationMap = mapOver(anisotropyRotationMap, anisotropyRotation);
const TextureSlot ambientMap = mapOver(ambientMap, ambient);
const TextureSlot specularColorMap = mapOver(specularColorMap, specularColor);
const TextureSlot shininessMap = mapOver(shininessMap, shininess);
const TextureSlot reflectivityMap = mapOver(reflectivityMap, reflectivity);
const TextureSlot transmissionMap = mapOver(transmissionMap, transmission);
const TextureSlot coatMap = mapOver(coatMap, coat);
const TextureSlot coatRoughnessMap = mapOver(coatRoughnessMap, coatRoughness);
const TextureSlot coatIorMap = mapOver(coatIorMap, coatIor);
const TextureSlot coatTintMap = mapOver(coatTintMap, coatTint);
const TextureSlot sheenMap = mapOver(sheenMap, sheen);
const TextureSlot sheenRoughnessMap = mapOver(sheenRoughnessMap, sheenRoughness);
const TextureSlot sheenTintMap = mapOver(sheenTintMap, sheenTint);
const TextureSlot emissionMap = mapOver(emissionMap, emission);
const TextureSlot alphaMap = mapOver(alphaMap, alpha);
const TextureSlot normalMap = declare(normalMap, "normal_map", nullptr, false, "Tangent-space normals.");
const TextureSlot bumpMap =
    declare(bumpMap, "bump_map", nullptr, true, "Heights, which tilt the surface without moving it.");

} // namespace raystage::keys::material
