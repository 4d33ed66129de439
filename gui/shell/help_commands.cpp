#include "gui/common/dialogs.h"
#include "gui/shell/command_list.h"
#include "gui/shell/installers.h"

namespace raystage {
namespace {

void showAbout(QWidget& window) {
    QMessageBox* box = makeMessageBox(&window, QMessageBox::NoIcon, "Raystage " RAYSTAGE_VERSION);
    box->setWindowTitle(QObject::tr("About Raystage"));
    box->setStandardButtons(QMessageBox::Ok);
    box->setIconPixmap(window.windowIcon().pixmap(QSize(64, 64), window.devicePixelRatio()));
    box->setInformativeText(
        QObject::tr("A scene-staging studio and ray tracer, running on Qt %1.\n\nIt is free software under the GNU "
                    "General Public License, version 3 or later, and comes with no warranty.")
            .arg(qVersion()));
    box->open();
}

} // namespace

void installHelpCommands(const Workbench& bench) {
    QMenu* menu = bench.menu("help");
    addCommand(menu, {"help.search", QObject::tr("&Search Commands…"), "F3", "find"},
               [bench] { showCommandSearch(bench.window); });
    addCommand(menu, {"help.shortcuts", QObject::tr("&Keyboard Shortcuts")}, [bench] { showShortcuts(bench.window); });
    menu->addSeparator();
    addCommand(menu, {"help.about", QObject::tr("&About Raystage"), {}, "raystage"},
               [bench] { showAbout(bench.window); });
}

} // namespace raystage
