#pragma once

#include "tests/gui/library/library_editor.h"
#include "tests/support/scenes.h"

namespace raystage {

class LibraryTest : public QObject {
    Q_OBJECT
private slots:
    void searchAndCategoriesNarrowTheList();
    void aMaterialLandsOnTheSlotUnderTheCursor();
    void aMaterialLandsOnARowAGroupOrTheSelection();
    void theScenesCopyIsReusedWhileItIsUnchanged();
    void anEnvironmentChangesOnlyTheLight();
    void onlyRowsOnTheScreenGetThumbnails();

    void theListCountsRenamesAndSearches();
    void makeUniqueCopiesForTheSelectedObjects();
    void replaceEverywhereReachesVariants();
    void unusedMaterialsAreRemoved();
    void aLongListKeepsItsPlaceAndShowsEdits();

    void ownMaterialsKeepTheirTextures();
    void nothingIsReplacedOrDeletedUnasked();
    void aFolderOfHdrisIsRemembered();
    void aFolderOfMapsBecomesAMaterial();
};

} // namespace raystage
