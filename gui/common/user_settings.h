#pragma once

#include <QSettings>

namespace raystage {

/// What the editor remembers between runs, in $XDG_CONFIG_HOME/raystage/editor.conf.
inline QSettings userSettings() {
    return QSettings("raystage", "editor");
}

} // namespace raystage
