#pragma once

#include "scenegraph/presets/preset.h"
#include "scenegraph/schema/error.h"

#include <stop_token>

// The user's own presets. Each material is a folder that holds a scene file and copies of its images.
namespace raystage {

struct FoundPresets {
    std::vector<Preset> presets; ///< by name, with no category
    Warnings warnings;           ///< one for each file or folder that was skipped
};

/// Also takes scene files of one material that were put into the folder by hand.
FoundPresets userMaterialsIn(const std::filesystem::path& folder);

/// An environment for each .hdr and .exr file in the folder or a few levels under it.
FoundPresets environmentsIn(const std::filesystem::path& folder);

enum class Namesake { Refuse, Replace, KeepBoth };

class NameTaken : public Error {
public:
    using Error::Error;
};

/// Saves the material under its name, whatever that holds. A failure leaves the folder as it was. Returns a warning for
/// each image that is missing.
Warnings saveUserMaterial(const std::filesystem::path& folder, const Entity& material, Namesake namesake,
                          const std::stop_token& stop = {});

/// `file` is that of one of the presets that `userMaterialsIn(folder)` found.
void removeUserMaterial(const std::filesystem::path& folder, const std::filesystem::path& file);

/// The ordinary files in a folder and up to `depth` levels under it, in order, without hidden ones. Throws if it cannot
/// be read, or holds more than `most` entries.
std::vector<std::filesystem::path> filesUnder(const std::filesystem::path& folder, int depth, std::size_t most);

} // namespace raystage
