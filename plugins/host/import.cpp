#include "plugins/host/import.h"

#include "plugins/host/catalog.h"
#include "plugins/host/runs.h"
#include "scenegraph/io/files.h"

namespace raystage {

std::vector<std::string> modelExtensions() {
    return PluginCatalog().extensions(PluginKind::Importer);
}

std::string_view nameOf(ImportReport::Reason reason) {
    return std::array{"option", "file", "format"}[std::size_t(reason)];
}

LoadedInput importModel(const std::filesystem::path& file, const std::stop_token& stop, const ImportOptions& options) {
    checkReadable(file);
    const Plugin importer = PluginCatalog().forFile(file, PluginKind::Importer);
    return runImporter(importer, defaultsOf(importer), file, stop, options);
}

LoadedInput loadSceneOrModel(const std::filesystem::path& file, const std::stop_token& stop,
                             const ImportOptions& options) {
    return isSceneFile(file) ? LoadedInput{loadScene(file)} : importModel(file, stop, options);
}

} // namespace raystage
