#include "gui/library/drop_target.h"

#include "gui/library/library_panel.h"
#include "gui/library/scene_materials_panel.h"
#include "gui/outliner/outliner.h"
#include "gui/viewport/viewport.h"

namespace raystage {
namespace {

using Place = DropTarget::Type;

QRect rowOf(const QAbstractItemView& view, const QModelIndex& index) {
    const QRect cell = view.visualRect(index);
    return {0, cell.top(), view.viewport()->width(), cell.height()};
}

DropTarget inViewport(const Scene& scene, Viewport& viewport, QPoint position) {
    const auto [shape, slot] = viewport.slotAt(position);
    if (!scene.find(shape))
        return {Place::Elsewhere, &viewport, viewport.rect()};
    return {Place::Slot, &viewport, viewport.rect(), shape, slot};
}

DropTarget inOutliner(const Document& document, const Outliner& outliner, QPoint position) {
    QWidget* rows = outliner.viewport();
    position = rows->mapFrom(&outliner, position);
    const Entity* node = document.scene().find(outliner.nodeAt(position));
    const QRect row = rowOf(outliner, outliner.indexAt(position));
    if (node && document.selection().size() > 1 && std::ranges::binary_search(document.selection(), node->id))
        return {Place::Selection, rows, row};
    if (node && (node->info().family == Family::Shape || document.scene().hasChildren(node->id)))
        return {Place::Node, rows, row, node->id};
    return {Place::Elsewhere, rows, rows->rect()};
}

DropTarget inSceneMaterials(const Scene& scene, const SceneMaterialsPanel& panel, QPoint position) {
    QWidget* rows = panel.view().viewport();
    position = rows->mapFrom(&panel, position);
    if (const QModelIndex index = panel.view().indexAt(position); index.isValid() && rows->rect().contains(position))
        if (const Id material = panel.model().materialAt(index.row()).id; scene.find(material))
            return {Place::SceneMaterial, rows, rowOf(panel.view(), index), material};
    return {Place::SceneMaterials, rows, rows->rect()};
}

} // namespace

DropTarget dropTargetAt(const Document& document, QWidget& receiver, QPoint position) {
    const QPoint global = receiver.mapToGlobal(position);
    QWidget* child = receiver.childAt(position);
    for (QWidget* widget = child ? child : &receiver; widget; widget = widget->parentWidget()) {
        const QPoint local = widget->mapFromGlobal(global);
        if (auto* viewport = qobject_cast<Viewport*>(widget))
            return inViewport(document.scene(), *viewport, local);
        if (const auto* outliner = qobject_cast<Outliner*>(widget))
            return inOutliner(document, *outliner, local);
        if (const auto* panel = qobject_cast<SceneMaterialsPanel*>(widget))
            return inSceneMaterials(document.scene(), *panel, local);
        if (const auto* panel = qobject_cast<LibraryPanel*>(widget))
            return {panel->showsMaterials() ? Place::MaterialLibrary : Place::EnvironmentLibrary, widget,
                    widget->rect()};
    }
    return {Place::Elsewhere, &receiver, receiver.rect()};
}

} // namespace raystage
