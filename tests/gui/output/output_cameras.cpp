#include "tests/gui/output/output_test.h"

#include "scenegraph/model/objects.h"

using namespace raystage;

void OutputTest::anImportLeavesALockedCamera() {
    Editor editor;
    loadBox(editor);
    const Entity camera = editor.named("Top");
    editor.viewport().navigator().setCameraLocked(true);
    editor.importCrate();
    QTRY_VERIFY(!editor.viewport().navigator().isMeasuring());
    QCOMPARE(editor.document.history().count(), 1);
    QVERIFY(editor.named("Top") == camera);
}

void OutputTest::choosesAndAddsCameras() {
    Editor editor;
    loadBox(editor);
    editor.showDock("variantsDock");
    QTest::keyClick(&editor.window, Qt::Key_F11, Qt::ShiftModifier);
    QCOMPARE(activeCamera(editor.scene())->name(), "Away");
    editor.viewport().navigator().lookThroughCamera(false);
    editor.choose("activeCamera", "Top");
    QCOMPARE(activeCamera(editor.scene())->name(), "Top");
    QVERIFY(editor.viewport().navigator().isInCamera());
    editor.click("addCameraFromView");
    QCOMPARE(editor.scene().all(Kind::Camera).size(), 3);
}
