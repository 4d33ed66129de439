#pragma once

#include "plugins/host/manifest.h"

namespace raystage {

/// Beside the program, in the user's data folder, and on RAYSTAGE_PLUGIN_PATH, in that order.
std::vector<std::filesystem::path> pluginFolders();
std::filesystem::path userPluginFolder();

/// The plugins in some folders, known by their manifests. None of their code is ever loaded into this process.
class PluginCatalog {
public:
    /// Each folder holds a folder for each plugin, or is itself one. The first to claim an ID or an extension has it.
    explicit PluginCatalog(const std::vector<std::filesystem::path>& folders = pluginFolders());

    /// With those that cannot be used.
    const std::vector<Plugin>& all() const { return plugins_; }
    std::vector<Plugin> usable(PluginKind kind) const;
    /// Sorted, in lower case and with their dots.
    std::vector<std::string> extensions(PluginKind kind) const;

    // These throw an Error that says why, unless there is such a plugin and it can be used.
    const Plugin& withId(const std::string& id) const;
    const Plugin& withId(const std::string& id, PluginKind kind) const;
    const Plugin& forFile(const std::filesystem::path& file, PluginKind kind) const;

private:
    void add(Plugin plugin);

    std::vector<std::filesystem::path> folders_;
    std::vector<Plugin> plugins_;
};

} // namespace raystage
