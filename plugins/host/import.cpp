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

std::string_view nameOf(ImportReport::Reason reason) {
    return std::array{"option", "file", "format"}[std::size_t(reason)];
}

LoadedInput importModel(const std::filesystem::path& file, const std::stop_token& stop, const ImportOptions& options) {
    return installedPlugins().import(file, stop, options);
}

LoadedInput loadSceneOrModel(const std::filesystem::path& file, const std::stop_token& stop,
                             const ImportOptions& options) {
    return isSceneFile(file) ? LoadedInput{loadScene(file)} : importModel(file, stop, options);
}

} // namespace raystage
