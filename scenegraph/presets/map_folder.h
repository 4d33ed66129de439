#pragma once

#include "scenegraph/presets/preset.h"

namespace raystage {

struct UnusedFile {
    enum class Reason { NotAnImage, Unreadable, UnknownRole, Preview, OtherMaterial, Occlusion, Specular, Superseded };

    std::filesystem::path file; ///< relative to the folder
    Reason reason;
    std::string detail; ///< why it cannot be read, or the file that was taken in its place
};

struct MapMaterial {
    Preset preset;
    int mapCount = 0;
    bool assumesOpenGl = false; ///< the normal map's name does not give its format
    std::vector<UnusedFile> unused;
};

/// Builds a material from the names of the texture maps in a folder. Where it holds several sets of maps, the fullest
/// is taken. `check` throws an Error for an image that cannot be read. Throws if there is no map to use.
MapMaterial materialFromMaps(const std::filesystem::path& folder, const std::function<void(const ImageSource&)>& check);

} // namespace raystage
