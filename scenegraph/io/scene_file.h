#pragma once

#include "scenegraph/model/scene.h"
#include "scenegraph/schema/error.h"

#include <set>
#include <stop_token>

// The .raystage format, which docs/scene-format.md describes.
namespace raystage {

inline constexpr std::string_view sceneExtension = ".raystage";
inline constexpr int sceneFormatVersion = 1;

struct LoadedScene {
    Scene scene;
    Warnings warnings;
    std::string digest; ///< of a scene file's text
};

struct SavedScene {
    std::string digest;                     ///< of the file's text
    std::set<std::filesystem::path> assets; ///< the files in its asset folder that it uses
};

class ChangedOnDisk : public Error {
public:
    using Error::Error;
};

bool isSceneFile(const std::filesystem::path& file);

/// Where a scene's relative paths start: beside the real file, if it was reached through a link.
std::filesystem::path folderOfScene(const std::filesystem::path& file);
std::filesystem::path assetFolderOf(const std::filesystem::path& file);

/// A mesh or an embedded image that is not there becomes a stand-in, with a warning.
LoadedScene loadScene(const std::filesystem::path& file);
/// The same for a file's text, whose relative paths start in `folder`.
LoadedScene parseScene(std::string_view text, const std::filesystem::path& folder);
ImageSource loadEmbeddedImage(const std::filesystem::path& file);

/// Writes the assets first and then swaps the scene file in, so that a failure leaves the last save whole.
/// So does a stop, which throws Cancelled. Given a digest, it throws ChangedOnDisk rather than replace another text.
SavedScene saveScene(const Scene& scene, const std::filesystem::path& file, const std::stop_token& stop = {},
                     const std::string& expectedDigest = {});

} // namespace raystage
