#include "plugins/host/export.h"

#include "plugins/host/catalog.h"
#include "plugins/host/runs.h"

namespace raystage {

std::vector<std::string> exportExtensions() {
    return PluginCatalog().extensions(PluginKind::Exporter);
}

Warnings exportModel(const Scene& scene, const std::filesystem::path& file, const std::stop_token& stop) {
    const Plugin exporter = PluginCatalog().forFile(file, PluginKind::Exporter);
    return runExporter(exporter, defaultsOf(exporter), scene, file, stop);
}

} // namespace raystage
