#pragma once

#include "scenegraph/model/scene.h"
#include "scenegraph/schema/error.h"

#include <stop_token>

// The .raystage format, which docs/scene-format.md describes.
namespace raystage {

inline constexpr std::string_view sceneExtension = ".raystage";
inline constexpr int sceneFormatVersion = 1;

struct LoadedScene {
    Scene scene;
    Warnings warnings;
    /// Images of a model that were found, but are for inputs that our materials lack. `info` counts them as textures.
    std::vector<ImageSource> unusedImages;
};

bool isSceneFile(const std::filesystem::path& file);

LoadedScene loadScene(const std::filesystem::path& file);

/// Writes the assets first and then swaps the scene file in, so that a failure leaves the last save whole.
/// So does a stop, which throws Cancelled.
void saveScene(const Scene& scene, const std::filesystem::path& file, const std::stop_token& stop = {});

} // namespace raystage
