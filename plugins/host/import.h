#pragma once

#include "scenegraph/io/scene_file.h"

#include <stop_token>

namespace raystage {

/// The extensions that the installed importers read, in lower case and with their dots.
std::vector<std::string> modelExtensions();

/// Reads a model in a child process. Throws an Error that names the file and the cause, or Cancelled after a stop.
LoadedScene importModel(const std::filesystem::path& file, const std::stop_token& stop = {});

/// Reads a scene file or a model, as its extension says.
LoadedScene loadSceneOrModel(const std::filesystem::path& file, const std::stop_token& stop = {});

} // namespace raystage
