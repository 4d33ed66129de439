#include "gui/shell/bundled_runtime.h"

#include "scenegraph/io/files.h"

#include <QCoreApplication>

#include <cstdlib>

namespace raystage {

void useBundledRuntime() {
    const std::filesystem::path runtime = moduleFolder() / "runtime";
    if (!std::filesystem::exists(runtime))
        return;
    QCoreApplication::setLibraryPaths({QString::fromStdString(runtime / "lib/qt6/plugins")});
    for (const auto& [variable, path] : {std::pair("FONTCONFIG_FILE", "fonts/fonts.conf"),
                                         {"XKB_CONFIG_ROOT", "share/X11/xkb"},
                                         {"XLOCALEDIR", "share/X11/locale"}})
        setenv(variable, (runtime / path).c_str(), 0); // what the user has set stays
}

} // namespace raystage
