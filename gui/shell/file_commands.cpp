#include "gui/files/asset_commands.h"
#include "gui/files/model_dialog.h"
#include "gui/shell/file_flow.h"
#include "gui/shell/workbench.h"

#include <QCoreApplication>

namespace raystage {
namespace {

QString tr(const char* text) {
    return QCoreApplication::translate("Menus", text);
}

} // namespace

void installFileCommands(const Workbench& bench) {
    QMenu* menu = bench.menu("file");
    addCommand(menu, {"file.new", tr("&New"), "Ctrl+N"}, [bench] { bench.files.startNewScene(); });
    addCommand(menu, {"file.open", tr("&Open…"), "Ctrl+O"}, [bench] { bench.files.chooseAndOpen(); });
    addCommand(menu, {"file.save", tr("&Save"), "Ctrl+S"}, [bench] { bench.files.save(); });
    addCommand(menu, {"file.saveAs", tr("Save &As…"), "Ctrl+Shift+S"}, [bench] { bench.files.saveAs(); });
    menu->addSeparator();
    const auto on = [bench](void (*command)(QWidget*, Document&)) {
        return [bench, command] { command(&bench.window, bench.document); };
    };
    addCommand(menu, {"file.import", tr("&Import…"), "Ctrl+I"}, [bench] { bench.files.chooseAndImport(); });
    addCommand(menu, {"file.importWithOptions", tr("Import &with Options…"), "Ctrl+Shift+I"},
               [bench] { bench.files.chooseAndImportWithOptions(); });
    addCommand(menu, {"file.importReport", tr("Import Repor&t and Options…")}, on(showModelDialog));
    addCommand(menu, {"file.reimport", tr("&Re-import"), "Ctrl+R"}, on(reimportChosen));
    QAction* relink = addCommand(menu, {"file.relink", tr("Re&link Missing Files…")}, on(chooseAndRelink));
    AssetWatcher& assets = bench.document.assets();
    keepUpToDate(menu, assets, &AssetWatcher::changed,
                 [&assets, relink] { relink->setEnabled(!assets.missing().empty()); });
    menu->addSeparator();
    addCommand(menu, {"file.export", tr("&Export…"), "Ctrl+Shift+E"}, on(chooseAndExport));
    addCommand(menu, {"file.pack", tr("&Pack…")}, on(chooseAndPack));
    menu->addSeparator();
    addCommand(menu, {"file.quit", tr("&Quit"), "Ctrl+Q"}, [bench] { bench.window.close(); });
}

} // namespace raystage
