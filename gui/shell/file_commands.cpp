#include "gui/common/installation.h"
#include "gui/common/plain_text.h"
#include "gui/files/asset_commands.h"
#include "gui/files/model_dialog.h"
#include "gui/shell/file_flow.h"
#include "gui/shell/workbench.h"

#include <QProcess>

namespace raystage {
namespace {

/// In a process of its own, so that no window can hold up or take down another.
void openNewWindow(Document& document) {
    const QString program = toQt((installationFolder() / "bin/raystage-editor").string());
    if (!QProcess::startDetached(program, {}))
        emit document.failed(QObject::tr("%1 could not be started").arg(program));
}

void listRecentFiles(QMenu* menu, FileFlow& files) {
    menu->clear();
    const Paths recent = RecentFiles::list();
    for (const std::filesystem::path& file : recent)
        addCommand(menu, {{}, withoutMnemonics(toQt(file.filename().string()).simplified())}, [&files, file] {
            files.open(file);
        })->setToolTip(plainToolTip(toQt(file.string())));
    menu->addSeparator();
    addCommand(menu, {"file.clearRecent", QObject::tr("&Clear the List")}, [&files] {
        files.recent().clear();
    })->setEnabled(!recent.empty());
}

} // namespace

void installFileCommands(const Workbench& bench) {
    QMenu* menu = bench.menu("file");
    addCommand(menu, {"file.new", QObject::tr("&New"), "Ctrl+N"}, [bench] { bench.files.startNewScene(); });
    addCommand(menu, {"file.newWindow", QObject::tr("New Win&dow"), "Ctrl+Shift+N"},
               [bench] { openNewWindow(bench.document); });
    addCommand(menu, {"file.open", QObject::tr("&Open…"), "Ctrl+O"}, [bench] { bench.files.chooseAndOpen(); });
    QMenu* recent = menu->addMenu(QObject::tr("Open Re&cent"));
    recent->setObjectName("recentMenu");
    recent->setToolTipsVisible(true);
    QObject::connect(recent, &QMenu::aboutToShow, recent, [bench, recent] { listRecentFiles(recent, bench.files); });
    addCommand(menu, {"file.save", QObject::tr("&Save"), "Ctrl+S"}, [bench] { bench.files.save(); });
    addCommand(menu, {"file.saveAs", QObject::tr("Save &As…"), "Ctrl+Shift+S"}, [bench] { bench.files.saveAs(); });
    menu->addSeparator();
    const auto on = [bench](void (*command)(QWidget*, Document&)) {
        return [bench, command] { command(&bench.window, bench.document); };
    };
    addCommand(menu, {"file.import", QObject::tr("&Import…"), "Ctrl+I"}, [bench] { bench.files.chooseAndImport(); });
    addCommand(menu, {"file.importWithOptions", QObject::tr("Import &with Options…"), "Ctrl+Shift+I"},
               [bench] { bench.files.chooseAndImportWithOptions(); });
    addCommand(menu, {"file.importReport", QObject::tr("Import Repor&t and Options…")}, on(showModelDialog));
    addCommand(menu, {"file.reimport", QObject::tr("&Re-import"), "Ctrl+R"}, on(reimportChosen));
    QAction* relink = addCommand(menu, {"file.relink", QObject::tr("Re&link Missing Files…")}, on(chooseAndRelink));
    AssetWatcher& assets = bench.document.assets();
    keepUpToDate(menu, assets, &AssetWatcher::changed,
                 [&assets, relink] { relink->setEnabled(!assets.missing().empty()); });
    menu->addSeparator();
    const auto whenFit = [bench](const std::function<void()>& write) {
        return [bench, write] { bench.files.whenFitToWrite(write); };
    };
    addCommand(menu, {"file.export", QObject::tr("&Export…"), "Ctrl+Shift+E"}, whenFit(on(chooseAndExport)));
    addCommand(menu, {"file.pack", QObject::tr("&Pack…")}, whenFit(on(chooseAndPack)));
    menu->addSeparator();
    addCommand(menu, {"file.quit", QObject::tr("&Quit"), "Ctrl+Q"}, [bench] { bench.window.close(); });
}

} // namespace raystage
