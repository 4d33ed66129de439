#pragma once

#include "plugins/host/import.h"
#include "plugins/host/options.h"

// One function for each kind of plugin. Each runs it in a child process, and throws an Error that names the file or
// the plugin and the cause, or Cancelled after a stop.
namespace raystage {

LoadedInput runImporter(const Plugin& plugin, const Options& options, const std::filesystem::path& file,
                        const std::stop_token& stop = {}, const ImportOptions& placement = {});

/// Returns what the format could not hold. The file is swapped in last, so a failure leaves the old one whole.
Warnings runExporter(const Plugin& plugin, const Options& options, const Scene& scene,
                     const std::filesystem::path& file, const std::stop_token& stop = {},
                     const std::vector<Id>& selection = {});

struct Generated {
    Entity node; ///< a shape with no ID, named after the plugin; a mesh holds its recipe
    Warnings warnings;
};

Generated runGenerator(const Plugin& plugin, const Options& options, const std::stop_token& stop = {});

struct CommandResult {
    Edits edits;
    Warnings warnings;
};

CommandResult runCommand(const Plugin& plugin, const Options& options, const Scene& scene,
                         const std::vector<Id>& selection, const std::stop_token& stop = {});

/// A failure leaves the pixels as they were.
Warnings runFilter(const Plugin& plugin, const Options& options, int width, int height, std::vector<glm::vec4>& pixels,
                   const std::stop_token& stop = {});

} // namespace raystage
