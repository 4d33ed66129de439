#pragma once

#include "plugins/assimp/images.h"

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <nlohmann/json.hpp>

#include <optional>

namespace raystage::importer {

using Json = nlohmann::json;

/// An image as it is laid on a surface: uv' = offset + turn(scale * uv), with V up.
struct Texture {
    Image image;
    glm::dvec2 offset{0};
    glm::dvec2 scale{1};
    double rotation = 0; ///< degrees, anticlockwise
    std::string wrapU = "repeat";
    std::string wrapV = "repeat";
    std::string channel; ///< empty where the file does not say
    std::string uvSet;   ///< a name or a number; empty for the first
};

/// A material in Raystage's terms. Values outside the schema's ranges are brought into them.
class Material {
public:
    Material(const std::string& name, Report& report);

    void setColor(glm::dvec3 color);
    void setEmission(glm::dvec3 color, double strength = 1);
    void setIor(double ior, const std::string& key = "ior");
    /// For any colour from 0 to 1, such as sheen_tint.
    void setTint(const std::string& key, glm::dvec3 color);
    /// For a value that needs no bounds.
    void set(const std::string& key, Json value) { properties_[key] = std::move(value); }
    /// Takes away the highlight, unless the material is glass and needs its index. Call it last.
    void removeSpecular();
    /// For any number from 0 to 1, such as metallic.
    void setShare(const std::string& key, double share);
    /// `input` is the key of the property that the texture multiplies, or "normal".
    void setMap(const std::string& input, const Texture& texture);
    /// Black is rough, and white is as smooth as `gloss`.
    void setGlossMap(const Texture& texture, double gloss = 1);
    void setNormalMap(const Texture& texture, double strength);
    /// For formats that do not say which channel holds the opacity. Call it after the colour map has been set.
    void setOpacityMap(Texture texture);
    /// For formats that put normal maps and height maps in the same slot. The host decides by the image's content;
    /// its name, or else `expectsNormals`, counts only if it cannot be read.
    void setBumpMap(const Texture& texture, double strength, bool expectsNormals = false);
    /// Names another input that vertex colours multiply, unless it has a map: emission, or alpha.
    void tintByVertexColors(const std::string& input) { tintedInputs_.push_back(input); }
    void useVertexColors();
    /// Reports a map for an input that Raystage's materials do not have.
    void dropMap(const std::string& input) const;
    void note(const std::string& fault) const;

    const Json& properties() const { return properties_; }
    /// A mesh keeps two sets of UVs: the first two that the maps use.
    const std::vector<std::string>& uvSets() const { return uvSets_; }

private:
    Json properties_;
    std::vector<std::string> uvSets_, tintedInputs_;
    Report* report_;
};

Json toJson(glm::dvec3 vector);
double meanOf(glm::dvec3 color);

} // namespace raystage::importer
