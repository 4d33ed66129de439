#include "scenegraph/schema/entity.h"

namespace raystage::keys {

using glm::dvec2;
using glm::dvec3;
using enum Type;

namespace {

auto withImage(const Key<ImageSource>& key) {
    return [&key](const Entity& entity) { return !entity.get(key).empty(); };
}

TextureSlot declare(const TextureSlot& slot, const std::string& key, bool isScalar, std::string_view help) {
    return {
        Key<ImageSource>(
            {.key = key, .type = Image, .defaultValue = ImageSource(), .invalidates = Stage::Materials, .help = help}),
        Key<Channel>({.key = key + "_channel",
                      .type = Choice,
                      .defaultValue = 0,
                      .choices = {"red", "green", "blue", "alpha"},
                      .invalidates = Stage::Materials,
                      .help = "The channel of the image that is read.",
                      .appliesTo = withImage(slot.image)}),
        Key<dvec2>({.key = key + "_offset",
                    .type = Pair,
                    .defaultValue = dvec2(0),
                    .invalidates = Stage::Materials,
                    .help = "Added to the UVs after scaling and rotating.",
                    .appliesTo = withImage(slot.image)}),
        Key<dvec2>({.key = key + "_scale",
                    .type = Pair,
                    .defaultValue = dvec2(1),
                    .invalidates = Stage::Materials,
                    .help = "Multiplies the UVs: 2 repeats the image twice.",
                    .appliesTo = withImage(slot.image)}),
        Key<double>({.key = key + "_rotation",
                     .type = Number,
                     .defaultValue = 0.0,
                     .unit = "°",
                     .invalidates = Stage::Materials,
                     .help = "Turns the scaled UVs anticlockwise about their origin.",
                     .appliesTo = withImage(slot.image)}),
        Key<Wrap>({.key = key + "_wrap_u",
                   .type = Choice,
                   .defaultValue = 0,
                   .choices = {"repeat", "clamp", "mirror"},
                   .invalidates = Stage::Materials,
                   .help = "What lies past the sides of the image.",
                   .appliesTo = withImage(slot.image)}),
        Key<Wrap>({.key = key + "_wrap_v",
                   .type = Choice,
                   .defaultValue = 0,
                   .choices = {"repeat", "clamp", "mirror"},
                   .invalidates = Stage::Materials,
                   .help = "What lies past the top and bottom of the image.",
                   .appliesTo = withImage(slot.image)}),
        isScalar};
}

} // namespace

namespace material {
const Key<dvec3> baseColor({.key = "base_color",
                            .type = Color,
                            .defaultValue = dvec3(0.8),
                            .minimum = 0,
                            .maximum = 1,
                            .invalidates = Stage::Materials,
                            .help = "Diffuse colour, the reflectance of metal, and the tint of glass."});
const Key<double> metallic({.key = "metallic",
                            .type = Number,
                            .defaultValue = 0.0,
                            .minimum = 0,
                            .maximum = 1,
                            .invalidates = Stage::Materials,
                            .help = "0 for plastic, wood or glass; 1 for metal."});
const Key<double> roughness({.key = "roughness",
                             .type = Number,
                             .defaultValue = 0.5,
                             .minimum = 0,
                             .maximum = 1,
                             .invalidates = Stage::Materials,
                             .help = "0 is polished, 1 is matte."});
const Key<double> transmission({.key = "transmission",
                                .type = Number,
                                .defaultValue = 0.0,
                                .minimum = 0,
                                .maximum = 1,
                                .invalidates = Stage::Materials,
                                .help = "1 turns what is not metal into solid glass."});
const Key<double> ior({.key = "ior",
                       .type = Number,
                       .defaultValue = 1.5,
                       .minimum = 1,
                       .maximum = 10,
                       .invalidates = Stage::Materials,
                       .help = "Index of refraction. It also sets how strongly a non-metal reflects."});
const Key<dvec3> emission({.key = "emission",
                           .type = Color,
                           .defaultValue = dvec3(0),
                           .minimum = 0,
                           .invalidates = Stage::Materials,
                           .help = "Radiance given off by both sides."});
const Key<double> emissionStrength({.key = "emission_strength",
                                    .type = Number,
                                    .defaultValue = 1.0,
                                    .minimum = 0,
                                    .invalidates = Stage::Materials,
                                    .help = "Multiplies the emission."});
const Key<double> alpha({.key = "alpha",
                         .type = Number,
                         .defaultValue = 1.0,
                         .minimum = 0,
                         .maximum = 1,
                         .invalidates = Stage::Materials,
                         .help = "Coverage: light passes straight through the rest."});
const Key<double> alphaCutoff({.key = "alpha_cutoff",
                               .type = Number,
                               .defaultValue = 0.0,
                               .minimum = 0,
                               .maximum = 1,
                               .invalidates = Stage::Materials,
                               .help = "Above 0, alpha below this is a hole and the rest is solid.",
                               .appliesTo = withImage(alphaMap.image)});
const Key<double> normalStrength({.key = "normal_strength",
                                  .type = Number,
                                  .defaultValue = 1.0,
                                  .minimum = -100,
                                  .maximum = 100,
                                  .invalidates = Stage::Materials,
                                  .help = "Scales the slopes of the normal map.",
                                  .appliesTo = withImage(normalMap.image)});
const TextureSlot baseColorMap =
    declare(baseColorMap, "base_color_map", false, "An sRGB image that multiplies the base colour.");
const TextureSlot metallicMap = declare(metallicMap, "metallic_map", true, "Multiplies metallic.");
const TextureSlot roughnessMap = declare(roughnessMap, "roughness_map", true, "Multiplies the roughness.");
const TextureSlot transmissionMap = declare(transmissionMap, "transmission_map", true, "Multiplies the transmission.");
const TextureSlot emissionMap =
    declare(emissionMap, "emission_map", false, "An sRGB image that multiplies the emission.");
const TextureSlot alphaMap = declare(alphaMap, "alpha_map", true, "Multiplies alpha.");
const TextureSlot normalMap =
    declare(normalMap, "normal_map", false, "Tangent-space normals, with green up as in OpenGL.");
} // namespace material

} // namespace raystage::keys
