#pragma once

#include "tests/gui/editor.h"

/// Models and scene files in the real window.
class FilesTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase();

    // files_models.cpp
    void optionsApplyAtImportAndAfterwards();
    void aChangedModelIsImportedAgain();
    void aReloadWaitsForTheWriterAndSurvivesABadFile();
    void missingTexturesAreReportedAndRelinked();
    void aChangedTextureReloads();
    void aMissingMeshOpensAsAPlaceholder();
    void exportsPacksAndSavesElsewhere();

    // files_test.cpp
    void aFailingImporterChangesNothing();
    void aHangingImporterIsCancelled();
    void editsAndSavesSurviveAnImport();
    void workIsRecoveredAfterACrash();
    void aRecoveredSceneKnowsItsFile();
    void savingNoticesAnotherWindow();
    void theHistoryKeepsToItsBudget();
    void aNewWindowIsAnotherProcess();
    void numbersIgnoreTheLocale();
};
