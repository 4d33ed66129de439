#pragma once

#include "plugins/host/catalog.h"
#include "plugins/host/runs.h"

namespace raystage {

/// One of the program's own plugins, the example or a trial, with options as they are typed.
struct Chosen {
    explicit Chosen(const std::string& id, const std::vector<std::string>& assignments = {})
        : plugin(PluginCatalog({pluginFolders().front(), TRIALS, EXAMPLE}).withId(id)),
          options(changed(defaultsOf(plugin), parseOptionChanges(plugin, assignments))) {}

    Plugin plugin;
    Options options;
};

} // namespace raystage
