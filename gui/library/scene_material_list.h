#pragma once

#include "gui/library/scene_material_model.h"
#include "gui/library/tile_view.h"

class QBoxLayout;

namespace raystage {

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

} // namespace raystage
