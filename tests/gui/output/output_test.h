#pragma once

#include "tests/gui/editor.h"

/// Variants, the queue and the result view, in the real window.
class OutputTest : public QObject {
    Q_OBJECT

    /// A red, glowing box that the camera "Top" looks down on and "Away" does not see. `sections` go in its file too.
    static void loadBox(raystage::Editor& editor, const std::string& sections = {},
                        const std::vector<std::string>& changes = {});
    /// Answers the dialog that asks for a folder.
    static void pickFolder(raystage::Editor& editor, const std::filesystem::path& folder);

    static const std::string redAndBlue;
    /// Makes a render go on until it is cancelled.
    static const std::vector<std::string> endless;

private slots:
    void capturesShowsRenamesAndDeletesVariants();
    void anEditedMaterialReachesVariantsOnlyIfWanted();
    void savingAsksAboutAnEditedMaterial();
    void packingAndExportingAskAboutAnEditedMaterial();
    void recoveryKeepsVariantsAndAnEditedMaterial();
    void aPastedNodeKeepsItsVariants();
    void undoTakesBackChangeAll();
    void anUncapturedLookIsNotLostByAClick();
    void theQueueAsksAboutAnUncapturedLook();

    void choosesAndAddsCameras();
    void anImportLeavesALockedCamera();

    void rendersCamerasTimesVariantsFromASnapshot();
    void setsUpATurntable();
    void overwritesNothingUnasked();
    void sparesAnImageOfTheScene();
    void asksBeforeWritingOutsideTheScenesFolder();
    void aFailedWriteHoldsTheQueueAndKeepsThePicture();
    void cancelsAndRetriesWhileEditingGoesOn();
    void aMissingFilterFailsTheJob();

    void zoomsWithoutSmoothingAndTellsPixelValues();
    void showsAndSavesPassesAndExposure();
    void keepsAHistoryWithinItsBudget();
    void aCancelledRenderIsDenoised();
    void aFailedSaveOffersAnotherFolder();
    void picturesGoThroughTheImageFilters();
    void closingAsksAboutPictures();
};
