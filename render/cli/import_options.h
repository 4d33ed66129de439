#pragma once

#include "plugins/host/import.h"

namespace CLI {
class App;
}

namespace raystage {

/// Adds `--units`, `--up` and `--ground`. `options` must last as long as the command.
void addImportOptions(CLI::App& command, ImportOptions& options);

/// As `loadSceneOrModel`, but it is a wrong call to give a scene file options that only a model can take.
LoadedInput loadInput(const std::filesystem::path& file, const ImportOptions& options);

/// For `--strict`. `scene` is the loaded one, or was made from it.
void refuseMissingFiles(const Scene& scene, const LoadedInput& loaded);

} // namespace raystage
