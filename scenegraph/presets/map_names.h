#pragma once

#include <string>
#include <vector>

// What the name of a texture file says, in the conventions of the texture sites, Substance and the game engines.
namespace raystage {

enum class MapRole {
    Color,
    ColorAndOpacity,
    Roughness,
    Gloss,
    Metal,
    OcclusionRoughnessMetal,
    RoughnessMetalOcclusion,
    MetalRoughnessOcclusion,
    MetalAndSmoothness, ///< in red and alpha
    OpenGlNormal,
    DirectXNormal,
    Normal, ///< of no stated format
    Height,
    Opacity,
    Emission,
    Transmission,
    Occlusion,
    Specular,
    Preview,
};

struct MapName {
    std::string set; ///< the words before the role, which the maps of one material share
    MapRole role;
    int resolution; ///< in pixels, or 0 if the name gives none
};

/// Every way to read a file's name without its extension. "Lamp_Base_Color" is the colour of "Lamp" or of "Lamp Base",
/// and only the files beside it can tell.
std::vector<MapName> readingsOf(const std::string& stem);

/// The words of a name as `MapName::set` has them.
std::string setNameOf(const std::string& stem);

} // namespace raystage
