#include "plugins/host/catalog.h"

#include "scenegraph/io/files.h"

#include <QDir>
#include <QStandardPaths>
#include <fmt/ranges.h>
#include <fmt/std.h>

#include <algorithm>
#include <set>

namespace raystage {
namespace fs = std::filesystem;
namespace {

constexpr const char* manifestName = "plugin.json";

std::vector<fs::path> manifestsIn(const QDir& folder) {
    if (folder.exists(manifestName))
        return {folder.filesystemAbsolutePath() / manifestName};
    std::vector<fs::path> manifests;
    for (const QFileInfo& plugin : folder.entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name))
        manifests.push_back(plugin.filesystemAbsoluteFilePath() / manifestName);
    return manifests;
}

} // namespace

fs::path userPluginFolder() {
    return QDir(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation)).filesystemPath() /
           "raystage/plugins";
}

std::vector<fs::path> pluginFolders() {
    std::vector<fs::path> folders{moduleFolder() / "plugins", userPluginFolder()};
    for (const QString& folder : qEnvironmentVariable("RAYSTAGE_PLUGIN_PATH").split(':', Qt::SkipEmptyParts))
        folders.push_back(QDir(folder).filesystemAbsolutePath());
    return folders;
}

PluginCatalog::PluginCatalog(const std::vector<fs::path>& folders) : folders_(folders) {
    std::set<fs::path> read; // a folder that is listed twice holds no duplicates
    for (const fs::path& folder : folders)
        for (const fs::path& manifest : manifestsIn(QDir(folder)))
            if (read.insert(linkTo(manifest)).second)
                for (Plugin& plugin : readManifest(manifest))
                    add(std::move(plugin));
}

void PluginCatalog::add(Plugin plugin) {
    for (const Plugin& earlier : plugins_)
        if (earlier.id == plugin.id && earlier.problem.empty() && plugin.problem.empty())
            plugin.problem = fmt::format("{}: the ID \"{}\" is already taken by {}", plugin.manifest.string(),
                                         plugin.id, earlier.manifest.string());
    plugins_.push_back(std::move(plugin));
}

std::vector<Plugin> PluginCatalog::usable(PluginKind kind) const {
    std::vector<Plugin> found;
    std::ranges::copy_if(plugins_, std::back_inserter(found),
                         [&](const Plugin& plugin) { return plugin.kind == kind && plugin.problem.empty(); });
    return found;
}

std::vector<std::string> PluginCatalog::extensions(PluginKind kind) const {
    std::set<std::string> found;
    for (const Plugin& plugin : usable(kind))
        found.insert(plugin.extensions.begin(), plugin.extensions.end());
    return {found.begin(), found.end()};
}

const Plugin& PluginCatalog::withId(const std::string& id) const {
    for (const Plugin& plugin : plugins_)
        if (plugin.id == id && plugin.problem.empty())
            return plugin;
    if (const auto broken = std::ranges::find(plugins_, id, &Plugin::id); broken != plugins_.end())
        throw Error("the plugin \"{}\" cannot be used: {}", id, broken->problem);
    throw Error("the plugin \"{}\" is not installed", id);
}

const Plugin& PluginCatalog::withId(const std::string& id, PluginKind kind) const {
    const Plugin& plugin = withId(id);
    if (plugin.kind != kind)
        throw Error("the plugin \"{}\" is no {}", id, nameOf(kind));
    return plugin;
}

const Plugin& PluginCatalog::forFile(const fs::path& file, PluginKind kind) const {
    const std::string extension = extensionOf(file);
    for (const Plugin& plugin : plugins_)
        if (plugin.kind == kind && plugin.problem.empty() && std::ranges::count(plugin.extensions, extension) != 0)
            return plugin;

    std::string cause = extension.empty() ? "it has no extension to tell its format by"
                                          : fmt::format("no {} {} {} files", nameOf(kind),
                                                        kind == PluginKind::Importer ? "reads" : "writes", extension);
    if (const std::vector<std::string> known = extensions(kind); !known.empty())
        cause += fmt::format(" (the known formats are {})", fmt::join(known, " "));
    else if (plugins_.empty())
        cause += fmt::format("; there are no plugins in {}", fmt::join(folders_, " or "));
    for (const Plugin& plugin : plugins_)
        if (!plugin.problem.empty() && (plugin.kind == kind || plugin.kind == PluginKind::Unknown))
            cause += "; a plugin cannot be used: " + plugin.problem;
    throw Error("{}: {}", file.string(), cause);
}

} // namespace raystage
