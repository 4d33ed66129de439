#pragma once

#include "scenegraph/model/scene.h"

#include <map>
#include <stop_token>

namespace raystage {

/// A scene as a plugin reads it, which docs/plugin-sdk.md describes.
struct SceneDescription {
    std::string json;
    // By the names that the JSON gives them.
    std::map<std::string, Mesh> meshes;
    std::map<std::string, ImageSource> images;
};

SceneDescription describeScene(const Scene& scene, const std::vector<Id>& selection, const std::stop_token& stop);

} // namespace raystage
