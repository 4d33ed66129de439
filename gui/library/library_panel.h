#pragma once

#include "gui/library/library.h"

#include <QWidget>

class QComboBox;
class QLineEdit;
class QTabBar;

namespace raystage {

class PresetModel;
class Thumbnails;
class TileView;

/// The library's materials and environments, by category and by search.
class LibraryPanel : public QWidget {
    Q_OBJECT
public:
    /// `additions` are the commands that add to the library.
    LibraryPanel(Library& library, Thumbnails& thumbnails, const QList<QAction*>& additions);

    bool showsMaterials() const;

signals:
    void chosen(const raystage::Preset& preset);

private:
    void listCategories();
    void listPresets();
    void showCategory(const QString& category);
    void showMenu(QPoint position);
    const Preset* current() const;
    void deleteCurrent();

    Library& library_;
    PresetModel* model_;
    TileView* view_;
    QTabBar* tabs_;
    QLineEdit* search_;
    QComboBox* categories_;
};

} // namespace raystage
