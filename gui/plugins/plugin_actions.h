#pragma once

#include "gui/shell/workbench.h"
#include "plugins/host/manifest.h"

// What choosing a plugin in a menu does. `options` are those that it was last accepted with.
namespace raystage {

/// Adds its shape where the viewport looks, at a size that suits the view, and selects it.
void addGenerated(const Workbench& bench, const Plugin& generator);

void showCommand(const Workbench& bench, const Plugin& command, const std::shared_ptr<Options>& options);

/// Asks an importer's or an exporter's options, and then for a file.
void showFileOptions(const Workbench& bench, const Plugin& plugin, const std::shared_ptr<Options>& options);

} // namespace raystage
