#pragma once

#include "gui/library/scene_material_model.h"
#include "gui/library/tile_view.h"

class QBoxLayout;
class QMenu;

namespace raystage {

class Library;

/// A searchable list of the scene's materials, which follows the document only while it is on the screen.
class SceneMaterialList : public QWidget {
    Q_OBJECT
public:
    /// Its view and its search field are called `name` + "View" and `name` + "Search".
    SceneMaterialList(Document& document, Thumbnails& thumbnails, const QString& name);

    SceneMaterialModel& model() const { return *model_; }
    TileView& view() const { return *view_; }
    MaterialSet selectedMaterials() const;

protected:
    void addBesideSearch(QWidget* widget);

private:
    void keepSelectionOverResets();

    SceneMaterialModel* model_;
    TileView* view_;
    QBoxLayout* top_;
};

/// The list with the commands that act on its selected materials.
class SceneMaterialsPanel : public SceneMaterialList {
    Q_OBJECT
public:
    SceneMaterialsPanel(Document& document, Thumbnails& thumbnails, Library& library);

private:
    QMenu* makeMenu();
    void chooseReplacement();
    void deleteSelected();

    Document& document_;
    Thumbnails& thumbnails_;
    Library& library_;
};

} // namespace raystage
