#pragma once

#include "gui/shell/workbench.h"

#include <QCoreApplication>

namespace raystage {

/// Has Blender install and enable the add-on, with this program's path filled in.
class AddonInstaller {
    Q_DECLARE_TR_FUNCTIONS(AddonInstaller)
public:
    /// Offers the Blender on PATH, or asks where one is.
    static void start(const Workbench& bench);

private:
    static void choose(const Workbench& bench);
    static void install(const Workbench& bench, const QString& blender);
    /// Returns what went wrong, or nothing.
    static QString run(const QString& blender, const std::stop_token& stop);
};

} // namespace raystage
