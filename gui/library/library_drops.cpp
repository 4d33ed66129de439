#include "gui/library/library_drops.h"

#include "gui/common/dialogs.h"
#include "gui/common/plain_text.h"
#include "gui/library/drop_hint.h"
#include "gui/library/map_import.h"
#include "gui/library/material_commands.h"
#include "gui/library/tile_model.h"
#include "gui/viewport/viewport.h"
#include "scenegraph/model/objects.h"

#include <QApplication>
#include <QDropEvent>
#include <QPointer>
#include <QTabBar>

namespace raystage {
namespace {

using Place = DropTarget::Type;

/// Empty unless there are only folders.
Paths foldersIn(const QMimeData& data) {
    Paths folders;
    for (const QUrl& url : data.urls()) {
        folders.emplace_back(url.toLocalFile().toStdString());
        if (std::error_code unknown; !is_directory(folders.back(), unknown))
            return {};
    }
    return folders;
}

/// A drag can then reach a dock that is tabbed with the one it began in.
void raiseDockUnder(QWidget& receiver, QPoint position) {
    auto* tabs = qobject_cast<QTabBar*>(receiver.childAt(position));
    if (tabs && qobject_cast<QMainWindow*>(tabs->parent()))
        tabs->setCurrentIndex(tabs->tabAt(tabs->mapFrom(&receiver, position)));
}

class LibraryDrops : public QObject {
    Q_DECLARE_TR_FUNCTIONS(LibraryDrops)
public:
    LibraryDrops(const Workbench& bench, Library& library) : QObject(&library), bench_(bench), library_(library) {}

    bool eventFilter(QObject* watched, QEvent* event) override {
        const QEvent::Type type = event->type();
        if (type == QEvent::DragLeave)
            delete hint_;
        if ((type != QEvent::DragEnter && type != QEvent::DragMove && type != QEvent::Drop) || !isOurs(watched))
            return false;
        auto& drop = static_cast<QDropEvent&>(*event);
        const auto* drag = dynamic_cast<const PresetDrag*>(drop.mimeData());
        const Paths folders = foldersIn(*drop.mimeData());
        if (!drag && folders.empty())
            return false;

        auto& receiver = *static_cast<QWidget*>(watched);
        raiseDockUnder(receiver, drop.position().toPoint());
        DropTarget target = dropTargetAt(bench_.document, receiver, drop.position().toPoint());
        const Offer offer = drag ? offerFor(*drag, target) : offerFor(folders, target);
        // Never a move, after which a file manager would delete the folder. A refused entry would end the events.
        drop.setDropAction(Qt::CopyAction);
        drop.setAccepted(offer.run || type == QEvent::DragEnter);
        if (hint_ && (type == QEvent::Drop || hint_->target() != target))
            delete hint_;
        if (offer.run && type == QEvent::Drop)
            offer.run();
        else if (offer.run && !hint_)
            hint_ = new DropHint(target, offer.text);
        return true;
    }

private:
    /// What a drop would do; empty where it would do nothing.
    struct Offer {
        QString text;
        std::function<void()> run;
    };

    bool isOurs(const QObject* watched) const {
        const QWidget* top = watched->isWidgetType() ? static_cast<const QWidget*>(watched)->window() : nullptr;
        return top && (top == &bench_.window || (top->parent() == &bench_.window && !top->inherits("QDialog")));
    }

    Offer offerFor(const PresetDrag& drag, DropTarget& target) {
        const bool isOnLibrary = target.type == Place::MaterialLibrary || target.type == Place::EnvironmentLibrary;
        Preset preset = drag.preset;
        const QString name = toQt(preset.name);
        if (isOnLibrary)
            return drag.home ? Offer{tr("Save “%1” to the library").arg(name),
                                     [this, preset] { library_.save(preset.entity); }}
                             : Offer();
        if (!preset.isMaterial()) {
            target = {Place::Elsewhere, target.widget, target.widget->rect()};
            return {tr("Light the scene with “%1”").arg(name), [this, preset] { showInEnvironment(bench_, preset); }};
        }
        const bool isAtHome = drag.home == &bench_.document;
        if (target.type == Place::Elsewhere ||
            (isAtHome && (target.type == Place::SceneMaterials || target.id == preset.entity.id)))
            return {};
        if (!isAtHome)
            preset.entity.id = Id::None;
        return {describe(target, tr("“%1”").arg(name)),
                [this, preset, target] { applyMaterial(bench_.document, preset, recipientsOf(target)); }};
    }

    Offer offerFor(const Paths& folders, DropTarget& target) {
        if (target.type == Place::EnvironmentLibrary)
            return {tr("Add the HDRIs in this folder"), [this, folders] {
                        std::ranges::for_each(folders, std::bind_front(&Library::addFolder, &library_));
                    }};
        // One object cannot take several materials.
        if (folders.size() > 1 && target.type != Place::MaterialLibrary)
            target = {Place::Elsewhere, target.widget, target.widget->rect()};
        return {describe(target, tr("a material from these maps")), [this, folders, target] {
                    for (const std::filesystem::path& folder : folders)
                        importMaps(bench_.window, bench_.document, folder,
                                   std::bind_front(&LibraryDrops::useMaps, this, target.type, recipientsOf(target)));
                }};
    }

    void useMaps(Place place, const Recipients& recipients, const Preset& preset) {
        if (place == Place::MaterialLibrary)
            return library_.save(preset.entity);
        applyMaterial(bench_.document, preset, recipients);
        if (place == Place::Elsewhere)
            bringForward(bench_.dock("sceneMaterialsDock"));
    }

    Recipients recipientsOf(const DropTarget& target) const {
        switch (target.type) {
        case Place::Slot:
            return {{target.id}, target.slot};
        case Place::Node:
            return {{target.id}};
        case Place::Selection:
            return {bench_.document.selection()};
        case Place::SceneMaterial:
            return {.replaced = {target.id}};
        default:
            return {};
        }
    }

    QString describe(const DropTarget& target, const QString& material) const {
        const Scene& scene = bench_.document.scene();
        const QString name = scene.find(target.id) ? displayName(scene.at(target.id)) : QString();
        switch (target.type) {
        case Place::Slot: {
            if (const Entity* old = scene.find(materialIn(scene, scene.at(target.id), target.slot)))
                return tr("Put %1 on “%2”, in place of “%3”").arg(material, name, displayName(*old));
            return tr("Put %1 on “%2”").arg(material, name);
        }
        case Place::Node:
            return (scene.hasChildren(target.id) ? tr("Put %1 on everything in “%2”") : tr("Put %1 on “%2”"))
                .arg(material, name);
        case Place::Selection:
            return tr("Put %1 on the whole selection").arg(material);
        case Place::SceneMaterial:
            return tr("Replace “%1” everywhere with %2").arg(name, material);
        case Place::MaterialLibrary:
            return tr("Save %1 to the library").arg(material);
        default:
            return tr("Add %1 to the scene").arg(material);
        }
    }

    Workbench bench_;
    Library& library_;
    QPointer<DropHint> hint_;
};

} // namespace

void acceptLibraryDrops(const Workbench& bench, Library& library) {
    auto* drops = new LibraryDrops(bench, library);
    // The filter that is installed last sees events first, and the window's own takes every path for a model.
    QMetaObject::invokeMethod(drops, [drops] { qApp->installEventFilter(drops); }, Qt::QueuedConnection);
}

void showInEnvironment(const Workbench& bench, const Preset& preset) {
    applyEnvironment(bench.document, preset);
    if (bench.viewport.mode() == Mode::Solid)
        bench.viewport.setMode(Mode::Path);
}

} // namespace raystage
