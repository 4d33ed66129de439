#pragma once

#include <QObject>

namespace raystage {

/// Imports generated files through the installed plugin. Each format's tests are in a file of their own.
class ImportTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase();
    void listsItsFormats();
    void refusesWhatIsNoModel();
    void loadsScenesAndModelsAlike();
    void stlAndPlyStandAsTheyAre();
    void stlAndPlyThatAreCutOffAreRefused();
    void colladaKeepsUnitsMaterialAndCamera();
    void threeDsAndThreeMfStandWithZUp();

    void optionsOverruleUnitsAndAxis();
    void theReportListsFilesAndLosses();
    void modelsPastTheLimitsAreRefused();

    void bumpMapsAreToldApartByContent();
    void normalMapsFollowMirroredUvs();
    void factorsAreLinearAndTexelsAreSrgb();
    void alphaDoesNotDarkenItsTexel();

    void exportsKeepGeometryAndMaterials();
    void glbKeepsInstancesCamerasAndLights();
    void exportsRepackTheirImages();
    void aGlossMapIsExportedAsRoughness();
    void anExportThatFailsLeavesTheOldFile();

    void fbxUnitsBecomeMetres();
    void fbxStandsUprightWhicheverAxisIsUp();
    void fbxFromBlenderComesBackAsItWas();
    void fbxGeometricTransformMovesOnlyItsMesh();
    void fbxPivotsLeaveNoHelperNodes();
    void fbxScaleInheritance();
    void fbxInstancesKeepTheirOwnMaterials();
    void fbxLayersAndSmoothing();
    void fbxMaterials();
    void fbxEmbeddedImageSurvivesSavingAndMoving();
    void fbxCamerasAndLights();
    void fbxSkinAndBlendShapeArePosed();
    void fbxThatIsCutOffOrOldIsRefused();

    void gltfHierarchySlotsAndInstances();
    void gltfMaterials();
    void gltfMaterialExtensions();
    void gltfVertexColorsAndSecondUvs();
    void gltfCompressedMeshes();
    void gltfTextureTransform();
    void gltfCamerasAndLights();
    void gltfQuantizedSparseAndMorphed();
    void gltfSkinIsPosed();
    void gltfLossesAreReported();
    void gltfThatCannotBeReadIsRefused();

    void objIsTheSameHoweverItIsTyped();
    void objConcavePolygons();
    void objSmoothing();
    void objObjectsAndSlots();
    void objFindsFilesThatWereNamedElsewhere();
    void objVertexColors();
    void objMaterials();
    void objThatIsBrokenIsRefused();
};

} // namespace raystage
