#include "tests/gui/library/library_test.h"

#include "gui/library/thumbnails.h"

#include <QAbstractItemModelTester>
#include <QApplication>

namespace raystage {
namespace {

QString usesOf(LibraryEditor& editor, const QString& name) {
    return editor.rowOf(editor.sceneMaterials(), name).data(TileModel::noteRole).toString();
}

void run(LibraryEditor& editor, const QString& material, const QString& command) {
    TileView& view = editor.sceneMaterials();
    editor.clickOn(view, material);
    editor.chooseFromMenu(view, editor.centreOf(view, material), command);
}

/// With a variant that alone uses a third material.
void addVariant(LibraryEditor& editor) {
    const Id spare = editor.scene().nextId(), left = editor.named("Left").id;
    editor.document.apply("Variant", Edits{Add{Entity(Kind::Material, spare).set(keys::name, "Spare")},
                                           Add{Entity(Kind::Variant, spare + 1)
                                                   .set(keys::name, "Blue")
                                                   .set(keys::variant::objects, {left})
                                                   .set(keys::variant::materials, {spare})}});
}

} // namespace

void LibraryTest::theListCountsRenamesAndSearches() {
    LibraryEditor editor;
    TileView& view = editor.sceneMaterials();
    const QAbstractItemModelTester tester(view.model());
    QCOMPARE(usesOf(editor, "Steel"), "3 uses");
    editor.dropOnSlot(1, *editor.pickUp(view, "Paint"));
    QCOMPARE(usesOf(editor, "Steel"), "2 uses");
    QCOMPARE(usesOf(editor, "Paint"), "1 use");
    QCOMPARE(editor.materialCount(), 2);

    editor.selectInOutliner("Lamp");
    editor.clickOn(view, "Steel");
    QTest::keyClick(&view, Qt::Key_F2);
    QTest::keyClicks(QApplication::focusWidget(), "<b>Alloy");
    QTest::keyClick(QApplication::focusWidget(), Qt::Key_Return);
    QTRY_COMPARE(editor.namesIn(view), QStringList({"<b>Alloy", "Paint"}));
    editor.trigger("material.selectUsers");
    editor.waitForJobs();
    QVERIFY(editor.document.selection() == std::vector({editor.named("Left").id, editor.named("Right").id}));

    editor.type("sceneMaterialsSearch", "pai");
    QCOMPARE(editor.namesIn(editor.sceneMaterials()), QStringList{"Paint"});
    editor.doubleClick(view, "Paint");
    QCOMPARE(usesOf(editor, "Paint"), "3 uses");
    editor.document.replace(Scene(), {});
    QCOMPARE(editor.namesIn(editor.sceneMaterials()), QStringList{});
}

void LibraryTest::makeUniqueCopiesForTheSelectedObjects() {
    LibraryEditor editor;
    editor.selectInOutliner("Crates");
    run(editor, "Steel", "Make Unique");
    QCOMPARE(editor.materialsOf("Panel") + editor.materialsOf("Left") + editor.materialsOf("Right"),
             QStringList({"Paint", "Steel", "Steel 2", "Steel 3"}));
    QCOMPARE(editor.named("Steel 3").get(keys::material::metallic), 1);
    run(editor, "Steel 2", "Make Unique");
    QCOMPARE(editor.materialCount(), 4);
    editor.trigger("edit.undo");
    QCOMPARE(usesOf(editor, "Steel"), "3 uses");
}

void LibraryTest::replaceEverywhereReachesVariants() {
    LibraryEditor editor;
    addVariant(editor);
    TileView& view = editor.sceneMaterials();
    editor.clickOn(view, "Spare");
    editor.clickOn(view, "Steel", Qt::ControlModifier);
    editor.chooseFromMenu(view, editor.centreOf(view, "Steel"), "Replace Everywhere");
    editor.clickOn(editor.find<TileView>("replacementView"), "Paint");
    editor.click("replaceMaterial");
    QCOMPARE(usesOf(editor, "Steel"), "Not used");
    QCOMPARE(usesOf(editor, "Paint"), "4 uses");

    const auto gold = editor.pickUp(editor.library(), "Gold");
    QCOMPARE(editor.dropOn(*editor.sceneMaterials().viewport(), editor.centreOf(view, "Paint"), *gold),
             "Replace “Paint” everywhere with “Gold”");
    QCOMPARE(editor.materialsOf("Panel"), QStringList({"Gold", "Gold"}));
    QVERIFY(editor.named("Blue").get(keys::variant::materials) == std::vector{editor.named("Gold").id});
}

void LibraryTest::unusedMaterialsAreRemoved() {
    LibraryEditor editor;
    addVariant(editor);
    editor.dropOnNode("Panel", *editor.pickUp(editor.sceneMaterials(), "Steel"));
    run(editor, "Steel", "Remove Unused");
    TileView& view = editor.sceneMaterials();
    QCOMPARE(editor.namesIn(view), QStringList({"Spare", "Steel"}));

    // With no object selected, Cut is disabled and its key reaches the list.
    editor.trigger("edit.selectNone");
    editor.clickOn(view, "Steel");
    QTest::keyClick(&view, Qt::Key_X, Qt::ControlModifier);
    QCOMPARE(editor.namesIn(editor.sceneMaterials()), QStringList({"Spare", "Steel"}));

    editor.selectInOutliner("Lamp");
    editor.clickOn(view, "Steel");
    QTest::keyClick(&view, Qt::Key_Delete);
    QCOMPARE(editor.namesIn(editor.sceneMaterials()), QStringList{"Spare"});
    QCOMPARE(editor.named("Lamp").kind, Kind::PointLight);
    editor.trigger("edit.undo");
    QCOMPARE(usesOf(editor, "Steel"), "3 uses");
}

void LibraryTest::aLongListKeepsItsPlaceAndShowsEdits() {
    LibraryEditor editor;
    Edits many;
    for (std::uint32_t number = 0; number < 3000; ++number)
        many.emplace_back(Add{Entity(Kind::Material, editor.scene().nextId() + number)
                                  .set(keys::name, "Tint " + std::to_string(number))});
    editor.document.apply("Many", many);
    TileView& view = editor.sceneMaterials();
    QCOMPARE(editor.rowOf(view, "Tint 1000").row(), editor.rowOf(view, "Tint 999").row() + 1);
    editor.clickOn(view, "Tint 2000");
    const QPoint place = view.visualRect(view.currentIndex()).center();
    editor.document.apply("Remove", Edits{Remove{editor.named("Tint 2999").id}});
    QCOMPARE(editor.sceneMaterials().indexAt(place).data().toString(), "Tint 2000");
    QVERIFY(view.selectionModel()->isSelected(view.indexAt(place)));
    QCOMPARE_LT(view.tilesOnScreen().size(), 30u);

    editor.type("sceneMaterialsSearch", "2000");
    editor.document.apply("Dye", Edits{setTo(editor.named("Tint 2000").id, keys::material::baseColor, {0, 0, 1})});
    QCOMPARE(editor.sceneMaterials().tilesOnScreen().size(), 1);
    const auto& thumbnails = *editor.window.findChild<Thumbnails*>();
    QTRY_VERIFY(thumbnails.isComplete());
    const QImage picture = thumbnails.of(view.tilesOnScreen().front().key).image;
    const QColor centre = picture.pixelColor(picture.rect().center());
    QCOMPARE_GT(centre.blue(), 2 * centre.red());
}

} // namespace raystage
