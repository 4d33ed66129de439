#include "gui/common/plain_text.h"
#include "gui/common/translations.h"
#include "gui/plugins/manager.h"
#include "gui/plugins/plugin_actions.h"
#include "gui/plugins/plugins_page.h"
#include "gui/properties/property_editor.h"
#include "gui/viewport/new_nodes.h"
#include "gui/viewport/viewport.h"
#include "plugins/host/catalog.h"
#include "plugins/host/options.h"

#include <QCoreApplication>

namespace raystage {
namespace {

/// Keeps an entry in the menus for each plugin that has one.
class PluginMenus : public QObject {
    Q_DECLARE_TR_FUNCTIONS(PluginMenus)
public:
    explicit PluginMenus(const Workbench& bench)
        : QObject(&bench.window), bench_(bench), owner_(new QMenu(&bench.window)) {
        ends_["add"] = bench.menu("add")->addSeparator();
        bench.menu("object")->addSeparator();
        ends_["object"] = bench.menu("object")->addSeparator();
        ends_["file"] = bench.window.findChild<QAction*>("file.pack");
        rebuild();
    }

    void rebuild() {
        qDeleteAll(owner_->actions());
        const PluginCatalog catalog;
        for (const Plugin& plugin : catalog.all())
            if (plugin.problem.empty())
                offer(plugin);
    }

private:
    void offer(const Plugin& plugin) {
        const QString id = toQt(plugin.id), name = withoutMnemonics(schemaText(plugin.name));
        const auto options = std::make_shared<Options>(defaultsOf(plugin));
        const auto askForFile = [bench = bench_, plugin, options] { showFileOptions(bench, plugin, options); };
        const auto generate = [bench = bench_, plugin] { addGenerated(bench, plugin); };
        if (plugin.shape)
            add("add", {"add." + id, name, {}, toQt(infoOf(*plugin.shape).key)}, plugin, generate);
        else if (plugin.kind == PluginKind::Generator)
            add("add", {"generate." + id, name, {}, "mesh"}, plugin, generate);
        else if (plugin.kind == PluginKind::Command)
            add("object", {"command." + id, plugin.options.empty() ? name : tr("%1…").arg(name)}, plugin,
                [bench = bench_, plugin, options] { showCommand(bench, plugin, options); });
        // Import and Export serve those that have no options.
        else if (plugin.kind == PluginKind::Importer && !plugin.options.empty())
            add("file", {"import." + id, tr("Import with %1…").arg(name)}, plugin, askForFile);
        else if (plugin.kind == PluginKind::Exporter && !plugin.options.empty())
            add("file", {"export." + id, tr("Export with %1…").arg(name)}, plugin, askForFile);
    }

    void add(const QString& menuName, const ActionSpec& spec, const Plugin& plugin, const std::function<void()>& run) {
        QAction* action = addCommand(owner_, spec, run);
        action->setStatusTip(toQt(plugin.help));
        bench_.menu(menuName)->insertAction(ends_[menuName], action);
    }

    Workbench bench_;
    QMenu* owner_; ///< never shown; an action that moves within the menu that made it loses its connection
    std::map<QString, QAction*> ends_; ///< what the entries stand before, by the name of their menu
};

void offerOtherNodes(const Workbench& bench) {
    QMenu* menu = bench.menu("add");
    for (const Family family : {Family::Light, Family::Camera, Family::Group}) {
        menu->addSeparator();
        for (const KindInfo& info : allKinds()) {
            if (info.family != family)
                continue;
            addCommand(menu, {"add." + toQt(info.key), schemaLabel(info.key), {}, toQt(info.key)},
                       [bench, kind = info.kind] {
                           Navigator& navigator = bench.currentViewport().navigator();
                           if (kind == Kind::Camera)
                               navigator.addCamera();
                           else
                               addNode(bench.document, kind, navigator.orbit(), bench.currentViewport().shown());
                       });
        }
    }
}

} // namespace

void installPlugins(const Workbench& bench) {
    auto* menus = new PluginMenus(bench);
    offerOtherNodes(bench);
    addCommand(bench.menu("tools"), {"tools.plugins", PluginMenus::tr("&Plugins…")}, [bench, menus] {
        menus->rebuild();
        auto* manager = new PluginManager(&bench.window);
        QObject::connect(manager, &PluginManager::rescanned, menus, &PluginMenus::rebuild);
        manager->open();
    });
    bench.window.findChild<PropertyEditor*>()->addPage(PluginMenus::tr("Plugins"), new PluginsPage(bench.document));
}

} // namespace raystage
