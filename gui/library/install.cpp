#include "gui/common/dialogs.h"
#include "gui/library/library_drops.h"
#include "gui/library/library_panel.h"
#include "gui/library/map_import.h"
#include "gui/library/material_commands.h"
#include "gui/library/scene_materials_panel.h"
#include "gui/library/thumbnails.h"
#include "gui/properties/material_slots.h"

#include <QCoreApplication>

namespace raystage {
namespace {

struct Text {
    Q_DECLARE_TR_FUNCTIONS(LibraryMenu)
};

Thumbnails& makeThumbnails(const Workbench& bench) {
    const auto isBusy = [bench, cancels = actionsNamed(bench.window, {"render.cancel", "queue.cancel"})] {
        return bench.document.jobs().isBusy() || std::ranges::any_of(cancels, &QAction::isEnabled);
    };
    auto* thumbnails = new Thumbnails(bench.window, isBusy);
    QObject::connect(&bench.document, &Document::sceneChanged, thumbnails, &Thumbnails::giveWay);
    QObject::connect(&bench.document, &Document::replaced, thumbnails, &Thumbnails::forget);
    QObject::connect(&bench.document.jobs(), &JobQueue::changed, thumbnails, &Thumbnails::giveWay);
    return *thumbnails;
}

std::optional<Entity> onlyMaterialOf(const Scene& scene, const std::vector<Id>& nodes) {
    MaterialSet materials;
    for (const SlotGroup& group : slotGroupsOf(scene, nodes))
        materials.insert(group.material);
    materials.erase(Id::None);
    return materials.size() == 1 ? std::optional(scene.at(*materials.begin())) : std::nullopt;
}

void saveSelectionsMaterial(const Workbench& bench, Library& library) {
    if (bench.document.jobs().mustWait())
        return bench.document.inTurn([bench, &library] { saveSelectionsMaterial(bench, library); });
    bench.document.jobs().add(
        Text::tr("Save Material"),
        [scene = bench.document.scene(), nodes = bench.document.selection()](const auto&) {
            return onlyMaterialOf(scene, nodes);
        },
        [bench, &library](const std::optional<Entity>& material) {
            if (material)
                return library.save(*material);
            emit bench.document.announced(
                Text::tr("Select an object with one material, or save one from the list of the scene’s materials"));
            bringForward(bench.dock("sceneMaterialsDock"));
        });
}

void buildFromMaps(const Workbench& bench, const std::filesystem::path& folder) {
    importMaps(bench.window, bench.document, folder,
               [bench, selection = bench.document.selection()](const Preset& preset) {
                   applyMaterial(bench.document, preset, {selection});
                   bringForward(bench.dock("sceneMaterialsDock"));
               });
}

QMenu* addLibraryMenu(const Workbench& bench, Library& library) {
    QMenu* menu = bench.menu("tools")->addMenu(Text::tr("&Library"));
    addCommand(menu, {"library.saveMaterial", Text::tr("&Save Selection’s Material")},
               [bench, &library] { saveSelectionsMaterial(bench, library); });
    addCommand(menu, {"library.importMaps", Text::tr("Material from Folder of &Maps…")}, [bench] {
        chooseFolder(&bench.window, Text::tr("Folder of Texture Maps"), std::bind_front(buildFromMaps, bench));
    });
    addCommand(menu, {"library.addFolder", Text::tr("Add Folder of &HDRIs…")}, [bench, &library] {
        chooseFolder(&bench.window, Text::tr("Folder of HDRIs"), std::bind_front(&Library::addFolder, &library));
    });
    return menu;
}

} // namespace

void installLibrary(const Workbench& bench) {
    Library& library = *new Library(bench.window, bench.document);
    Thumbnails& thumbnails = makeThumbnails(bench);
    QMenu* menu = addLibraryMenu(bench, library);
    addCommand(menu, {"library.refresh", Text::tr("&Refresh Library")}, [&library, &thumbnails] {
        thumbnails.forget();
        library.reload();
    });

    auto* panel = new LibraryPanel(library, thumbnails, menu->actions());
    QObject::connect(panel, &LibraryPanel::chosen, panel, [bench](const Preset& preset) {
        preset.isMaterial() ? applyToSelection(bench.document, preset) : showInEnvironment(bench, preset);
    });
    QDockWidget* dock = bench.addDock("libraryDock", Text::tr("Library"), panel);
    QObject::connect(&library, &Library::extended, dock, [dock] { bringForward(dock); });
    auto* materials = new SceneMaterialsPanel(bench.document, thumbnails, library);
    bench.addDock("sceneMaterialsDock", Text::tr("Scene Materials"), materials);
    auto* commands = materials->findChild<QMenu*>();
    commands->setTitle(Text::tr("Scene &Materials"));
    bench.menu("tools")->addMenu(commands);
    acceptLibraryDrops(bench, library);
}

} // namespace raystage
