#pragma once

#include "gui/library/scene_material_list.h"

class QMenu;

namespace raystage {

class Library;

/// The list of the scene's materials, with the commands that act on the selected ones.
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
