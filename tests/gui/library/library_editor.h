#pragma once

#include "gui/library/tile_view.h"
#include "tests/gui/editor.h"

namespace raystage {

/// An editor with the library open, on a panel of two slots, a group of two boxes, and a lamp.
class LibraryEditor : public Editor {
public:
    explicit LibraryEditor(const Scratch* state = nullptr);

    TileView& library();
    TileView& sceneMaterials();
    void showEnvironments();

    /// Waits for the row, and scrolls to it.
    static QModelIndex rowOf(TileView& view, const QString& name);
    static QStringList namesIn(const TileView& view);
    static QPoint centreOf(TileView& view, const QString& name) { return view.visualRect(rowOf(view, name)).center(); }
    static void clickOn(TileView& view, const QString& name, Qt::KeyboardModifiers modifiers = {});
    void doubleClick(TileView& view, const QString& name);
    static std::unique_ptr<QMimeData> pickUp(TileView& view, const QString& name);
    static std::unique_ptr<QMimeData> pickUp(const std::filesystem::path& folder);
    /// Returns what the hint said, or nothing if the drop was refused.
    QString dropOn(QWidget& widget, QPoint at, const QMimeData& data);
    QString dropOnNode(const std::string& name, const QMimeData& data);
    QString dropOnSlot(std::size_t slot, const QMimeData& data);
    void chooseFromMenu(TileView& view, QPoint at, const QString& text);

    /// The names of a shape's materials.
    QStringList materialsOf(const std::string& shape) const;
    std::size_t materialCount() const { return scene().all(Kind::Material).size(); }

    QStringList warnings;
};

} // namespace raystage
