#pragma once

#include "scenegraph/io/scene_file.h"
#include "scenegraph/model/edit.h"

namespace raystage {

/// Saves the scene as `file`, with copies of its linked images beside it, so that the folder can be moved. The folder
/// is made if need be, and no other file in it is replaced. Returns a warning for each file that is missing.
Warnings packScene(const Scene& scene, const std::filesystem::path& file, const std::stop_token& stop = {});

/// Its first step: copies the images beside the scene's file, and returns the edits that link the copies.
Edits gatherImages(const Scene& scene, const std::filesystem::path& file, const std::stop_token& stop = {});
Warnings whatCannotBePacked(const Scene& scene);

} // namespace raystage
