#include "plugins/host/import.h"

#include "plugins/host/plugin_folder.h"
#include "scenegraph/io/files.h"

namespace raystage {
namespace {

PluginFolder installedPlugins() {
    return PluginFolder(moduleFolder() / "plugins");
}

} // namespace

std::vector<std::string> modelExtensions() {
    return installedPlugins().extensions();
}

LoadedScene importModel(const std::filesystem::path& file, const std::stop_token& stop) {
    return installedPlugins().import(file, stop);
}

LoadedScene loadSceneOrModel(const std::filesystem::path& file, const std::stop_token& stop) {
    return isSceneFile(file) ? loadScene(file) : importModel(file, stop);
}

} // namespace raystage
