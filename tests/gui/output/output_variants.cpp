#include "tests/gui/output/output_test.h"

#include "gui/output/render_queue.h"
#include "gui/output/variant_keeper.h"
#include "scenegraph/io/scene_file.h"
#include "scenegraph/model/objects.h"
#include "scenegraph/model/variants.h"
#include "tests/support/scenes.h"

#include <QDirIterator>
#include <QLabel>
#include <QListWidget>
#include <QSignalSpy>

using namespace raystage;

namespace {

void waitForSteps(Editor& editor, int count) {
    QTRY_COMPARE(editor.document.history().position(), count);
}

glm::dvec3 glowOfBox(const Scene& scene) {
    return scene.at(named(scene, "Box").get(keys::shape::materials).front()).get(keys::material::emission);
}

glm::dvec3 glowIn(const Scene& scene, const char* variant) {
    return glowOfBox(applyEdits(scene, applyVariant(scene, named(scene, variant).id)).scene);
}

void recolourBox(Editor& editor, glm::dvec3 glow) {
    const Id material = editor.named("Box").get(keys::shape::materials).front();
    editor.document.apply("Recolour", Edits{setTo(material, keys::material::emission, glow)});
}

void hideBox(Editor& editor) {
    editor.document.apply("Hide", Edits{setTo(editor.named("Box").id, keys::node::visible, false)});
}

bool showsBox(const Scene& scene, const char* variant) {
    return named(applyEdits(scene, applyVariant(scene, named(scene, variant).id)).scene, "Box")
        .get(keys::node::visible);
}

const glm::dvec3 red(0.25, 0, 0), green(0, 1, 0), white(1);

} // namespace

void OutputTest::capturesShowsRenamesAndDeletesVariants() {
    Editor editor;
    loadBox(editor);
    editor.showDock("variantsDock");
    auto& list = editor.find<QListWidget>("variants");
    editor.type("variantName", "<b>Shown");
    waitForSteps(editor, 1);
    hideBox(editor);
    QTRY_VERIFY(editor.find<QLabel>("variantHint").text().contains("has changed since “<b>Shown”"));
    editor.click("addVariant");
    waitForSteps(editor, 3);
    QCOMPARE(list.currentItem()->text(), "Variant 2");

    clickRow(list, 0);
    waitForSteps(editor, 4);
    QVERIFY(editor.named("Box").get(keys::node::visible));
    editor.trigger("edit.undo");
    QVERIFY(!editor.named("Box").get(keys::node::visible));
    QCOMPARE(list.currentRow(), 1);
    QTest::keyClick(&list, Qt::Key_Up);
    waitForSteps(editor, 4);

    editor.document.apply("Assign",
                          Edits{setTo(editor.named("Box").id, keys::shape::materials, {editor.named("Sky").id})});
    editor.click("updateVariant");
    waitForSteps(editor, 6);
    QCOMPARE(glowIn(editor.scene(), "<b>Shown").b, 0.25);
    QCOMPARE(glowIn(editor.scene(), "Variant 2"), red);
    editor.selectInOutliner("Box");
    editor.click("variants.useInAllButton");
    waitForSteps(editor, 7);
    QCOMPARE(glowIn(editor.scene(), "Variant 2").b, 0.25);

    list.setFocus();
    QTest::keyClick(&list, Qt::Key_F2);
    QTest::keyClicks(QApplication::focusWidget(), "Variant 2");
    QTest::keyClick(QApplication::focusWidget(), Qt::Key_Return);
    QTRY_COMPARE(list.item(0)->text(), "Variant 2 2");

    clickRow(list, 1, Qt::ShiftModifier);
    QTest::keyClick(&list, Qt::Key_Delete);
    QVERIFY(editor.scene().all(Kind::Variant).empty() && list.count() == 0);
    QVERIFY2(editor.scene().all(Kind::Box).size() == 1, "the key was the list's, and not the selection's");
    editor.trigger("edit.undo");
    QCOMPARE(list.count(), 2);
}

void OutputTest::anEditedMaterialReachesVariantsOnlyIfWanted() {
    Editor editor;
    loadBox(editor);
    editor.showDock("variantsDock");
    auto& list = editor.find<QListWidget>("variants");
    editor.type("variantName", "Red");
    waitForSteps(editor, 1);
    recolourBox(editor, green);
    VERIFY_CONTAINS(editor.find<QLabel>("variantWarning").text(), "“Paint” has changed");
    editor.type("variantName", "Green");
    waitForSteps(editor, 3);
    QTRY_VERIFY(!editor.shows("variantWarning"));
    editor.trigger("edit.undo");
    QTRY_VERIFY(editor.shows("variantWarning"));
    editor.type("variantName", "Green");
    waitForSteps(editor, 3);
    QCOMPARE(glowIn(editor.scene(), "Red"), red);
    QCOMPARE(glowIn(editor.scene(), "Green"), green);

    recolourBox(editor, white);
    editor.trigger("queue.start");
    VERIFY_CONTAINS(editor.answer(QMessageBox::Cancel), "“Paint (Green)” has changed");
    clickRow(list, 0);
    editor.answer(QMessageBox::No);
    QTRY_COMPARE(glowOfBox(editor.scene()), red);
    QCOMPARE(glowIn(editor.scene(), "Green"), green);

    QTRY_VERIFY(!editor.shows("variantWarning"));
    recolourBox(editor, white);
    editor.click("changeVariants");
    clickRow(list, 1);
    QTRY_COMPARE(glowOfBox(editor.scene()), green);
    QCOMPARE(glowIn(editor.scene(), "Red"), white);

    QTRY_VERIFY(!editor.shows("variantWarning"));
    recolourBox(editor, red);
    editor.click("keepVariants");
    QTRY_COMPARE(glowIn(editor.scene(), "Green"), green);
    QCOMPARE(glowOfBox(editor.scene()), red);
}

void OutputTest::savingAsksAboutAnEditedMaterial() {
    Editor editor;
    loadBox(editor, redAndBlue);
    recolourBox(editor, green);
    editor.trigger("file.saveAs");
    VERIFY_CONTAINS(editor.answer(QMessageBox::Cancel), "“Paint” has changed");
    editor.trigger("file.save");
    editor.answer(QMessageBox::No);
    QTRY_VERIFY(!editor.document.isModified());
    const Scene saved = loadScene(editor.document.file()).scene;
    QCOMPARE(glowIn(saved, "Red"), red);
    QCOMPARE(glowOfBox(saved), green);
}

void OutputTest::packingAndExportingAskAboutAnEditedMaterial() {
    Editor editor;
    loadBox(editor, redAndBlue);
    recolourBox(editor, green);
    editor.trigger("file.export");
    VERIFY_CONTAINS(editor.answer(QMessageBox::Cancel), "“Paint” has changed");
    editor.trigger("file.pack");
    editor.answer(QMessageBox::No);
    const Scratch packed;
    editor.chooseFile(packed.path());
    editor.waitForJobs();
    const Scene sent = loadScene(packed / "box.raystage").scene;
    QCOMPARE(glowIn(sent, "Red"), red);
    QCOMPARE(glowOfBox(sent), green);
}

void OutputTest::recoveryKeepsVariantsAndAnEditedMaterial() {
    const Scratch state;
    {
        Editor unclosed(&state);
        loadBox(unclosed, redAndBlue);
        recolourBox(unclosed, green);
        const auto hasCopy = [&] {
            return QDirIterator(state.path().c_str(), {"work.raystage"}, QDir::Files, QDirIterator::Subdirectories)
                .hasNext();
        };
        QTRY_VERIFY(hasCopy());
    }
    Editor editor(&state);
    editor.click("recover");
    editor.waitForJobs();
    QCOMPARE(glowIn(editor.scene(), "Red"), red);
    QCOMPARE(glowOfBox(editor.scene()), green);
}

void OutputTest::aPastedNodeKeepsItsVariants() {
    Editor editor;
    loadBox(editor, redAndBlue);
    editor.showDock("variantsDock");
    auto& list = editor.find<QListWidget>("variants");
    const auto show = [&](int row) {
        const int steps = editor.document.history().position();
        clickRow(list, row);
        waitForSteps(editor, steps + 1);
    };
    const auto press = [&](Qt::Key key) {
        QTest::keyClick(&editor.viewport(), key, Qt::ControlModifier);
        editor.waitForJobs();
    };
    show(0);
    editor.selectInOutliner("Box");
    press(Qt::Key_C);
    show(1);
    press(Qt::Key_V);
    const auto materialOfCopy = [&] { return editor.named("Box 2").get(keys::shape::materials).front(); };
    QCOMPARE(materialOfCopy(), editor.named("Sky").id);
    show(0);
    QCOMPARE(materialOfCopy(), editor.named("Paint").id);
    QCOMPARE(editor.scene().all(Kind::Variant).size(), 2);
}

void OutputTest::undoTakesBackChangeAll() {
    Editor editor;
    loadBox(editor, redAndBlue);
    editor.showDock("variantsDock");
    recolourBox(editor, green);
    editor.click("changeVariants");
    QTRY_VERIFY(!editor.shows("variantWarning"));
    QSignalSpy reviews(editor.window.findChild<VariantKeeper*>(), &VariantKeeper::summaryChanged);
    for (const char* command : {"edit.undo", "edit.redo", "edit.undo"}) {
        editor.trigger(command);
        QVERIFY(reviews.wait(patience) && !editor.shows("variantWarning"));
    }
    editor.type("variantName", "Again");
    waitForSteps(editor, 1);
    QCOMPARE(glowIn(editor.scene(), "Red"), red);
    QCOMPARE(editor.scene().all(Kind::Material).size(), 2);
}

void OutputTest::anUncapturedLookIsNotLostByAClick() {
    Editor editor;
    loadBox(editor, redAndBlue);
    editor.showDock("variantsDock");
    auto& list = editor.find<QListWidget>("variants");
    editor.type("variantName", "Mine");
    waitForSteps(editor, 1);
    hideBox(editor);
    clickRow(list, 2);
    editor.waitForJobs();
    QVERIFY(!editor.named("Box").get(keys::node::visible));
    QTRY_VERIFY(editor.find<QWidget>("revertVariant").isEnabled());
    editor.click("revertVariant");
    QTRY_VERIFY(editor.named("Box").get(keys::node::visible));

    hideBox(editor);
    clickRow(list, 1);
    VERIFY_CONTAINS(editor.answer(QMessageBox::Yes), "“Box” is not captured");
    QTRY_COMPARE(glowOfBox(editor.scene()).b, 0.25);
    QVERIFY(!showsBox(editor.scene(), "Mine") && showsBox(editor.scene(), "Blue"));
    hideBox(editor);
    clickRow(list, 0);
    editor.answer(QMessageBox::Discard);
    QTRY_COMPARE(glowOfBox(editor.scene()), red);
    QVERIFY(showsBox(editor.scene(), "Blue"));
}

void OutputTest::theQueueAsksAboutAnUncapturedLook() {
    for (const auto answer : {QMessageBox::Yes, QMessageBox::YesToAll, QMessageBox::Ignore}) {
        Editor editor;
        loadBox(editor, redAndBlue);
        editor.document.apply("Capture", [](const Scene& scene) { return addVariant(scene, scene, "Mine"); });
        hideBox(editor);
        editor.trigger("queue.start");
        VERIFY_CONTAINS(editor.answer(answer), "“Box” is not captured");
        const QueueItems& items = editor.window.findChild<RenderQueue*>()->items();
        QTRY_COMPARE(items.size(), 6);
        QCOMPARE(showsBox(*items.front()->scene, "Mine"), answer == QMessageBox::Ignore);
        QCOMPARE(showsBox(*items.front()->scene, "Blue"), answer != QMessageBox::YesToAll);
    }
}
