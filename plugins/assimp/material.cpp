#include "plugins/assimp/material.h"

#include "plugins/assimp/text.h"

#include <glm/common.hpp>

namespace raystage::importer {
namespace {

/// Not-a-number becomes the lowest value.
double bounded(double value, double lowest, double highest) {
    return value > lowest ? std::min(value, highest) : lowest;
}

glm::dvec3 bounded(glm::dvec3 color, double highest) {
    return {bounded(color.r, 0, highest), bounded(color.g, 0, highest), bounded(color.b, 0, highest)};
}

bool isNamedAsNormalMap(const std::string& path) {
    std::string words = lowered(path.substr(path.find_last_of("/\\") + 1));
    std::ranges::replace_if(words, [](char c) { return c < 'a' || c > 'z'; }, ' ');
    words = ' ' + words;
    return std::ranges::any_of(std::array{"normal", " norm ", " nor ", "nrm", " nm ", " n ", " ddn "},
                               [&](const char* mark) { return words.find(mark) != std::string::npos; });
}

constexpr double brightest = 1e9;

} // namespace

Json toJson(glm::dvec3 vector) {
    return {vector.x, vector.y, vector.z};
}

double meanOf(glm::dvec3 color) {
    return (color.r + color.g + color.b) / 3;
}

Material::Material(const std::string& name, Report& report)
    : properties_{{"type", "material"}, {"name", name.empty() ? "Material" : name}}, report_(&report) {}

void Material::setColor(glm::dvec3 color) {
    setTint("base_color", color);
}

void Material::setTint(const std::string& key, glm::dvec3 color) {
    properties_[key] = toJson(bounded(color, 1));
}

void Material::setEmission(glm::dvec3 color, double strength) {
    if (meanOf(color) * strength <= 0)
        return;
    properties_["emission"] = toJson(bounded(color, brightest));
    properties_["emission_strength"] = bounded(strength, 0, brightest);
}

void Material::setIor(double ior, const std::string& key) {
    properties_[key] = bounded(ior, 1, 10);
}

void Material::removeSpecular() {
    if (properties_.value("transmission", 0.0) == 0)
        setIor(1);
}

void Material::setShare(const std::string& key, double share) {
    properties_[key] = bounded(share, 0, 1);
}

void Material::setMap(const std::string& input, const Texture& texture) {
    const std::size_t set = std::ranges::find(uvSets_, texture.uvSet) - uvSets_.begin();
    if (set >= 2)
        return note("a material can use two sets of UVs; maps on a third were left out");
    if (set == uvSets_.size())
        uvSets_.push_back(texture.uvSet);
    const std::string key = input + "_map";
    const auto putUnless = [&](const std::string& suffix, const Json& value, const Json& usual) {
        if (value != usual)
            properties_[key + suffix] = value;
    };
    properties_[key] = texture.image.handle;
    putUnless("_coordinates", set == 0 ? "uv" : "uv2", "uv");
    putUnless("_offset", {texture.offset.x, texture.offset.y}, {0, 0});
    putUnless("_scale", {texture.scale.x, texture.scale.y}, {1, 1});
    putUnless("_rotation", texture.rotation, 0);
    putUnless("_wrap_u", texture.wrapU, "repeat");
    putUnless("_wrap_v", texture.wrapV, "repeat");
    if (input != "base_color" && input != "emission" && input != "normal" && !input.ends_with("_tint"))
        putUnless("_channel", texture.channel, "");
}

void Material::setGlossMap(const Texture& texture, double gloss) {
    setMap("roughness", texture);
    if (!properties_.contains("roughness_map"))
        return;
    setShare("roughness", 1);
    setTint("roughness_map_color_a", glm::dvec3(1 - gloss));
    setTint("roughness_map_color_b", glm::dvec3(1));
}

void Material::setNormalMap(const Texture& texture, double strength) {
    setMap("normal", texture);
    properties_["normal_strength"] = bounded(strength, -100, 100);
}

void Material::setOpacityMap(Texture texture) {
    const bool isColorMap = properties_.value("base_color_map", "") == texture.image.handle;
    if (texture.channel.empty() && (isColorMap || texture.image.isPngWithAlpha))
        texture.channel = "alpha";
    setMap("alpha", texture);
}

void Material::setBumpMap(const Texture& texture, double strength, bool expectsNormals) {
    if (properties_.contains("relief_strength") || properties_.value("normal_map", "") == texture.image.handle)
        return;
    const bool isNormals =
        !properties_.contains("normal_map") && (expectsNormals || isNamedAsNormalMap(texture.image.name));
    const std::string input = isNormals ? "normal" : "bump";
    setMap(input, texture);
    if (properties_.contains(input + "_map"))
        properties_["relief_strength"] = bounded(strength, -100, 100);
}

void Material::useVertexColors() {
    properties_["vertex_colors"] = true;
    for (const std::string& input : tintedInputs_)
        if (properties_.emplace(input + "_map", Json{{"pattern", "vertex_color"}}).second && input == "alpha")
            properties_["alpha_map_channel"] = "alpha";
}

void Material::dropMap(const std::string& input) const {
    report_->note("maps for inputs that Raystage's materials do not have were left out",
                  properties_.value("name", "") + ": " + input);
}

void Material::note(const std::string& fault) const {
    report_->note(fault, properties_["name"]);
}

} // namespace raystage::importer
