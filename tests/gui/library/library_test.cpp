#include "tests/gui/library/library_test.h"

#include "gui/library/thumbnails.h"
#include "scenegraph/io/scene_file.h"

#include <QApplication>
#include <QDir>
#include <QDockWidget>
#include <QSignalSpy>

#include <semaphore>

namespace raystage {

void LibraryTest::searchAndCategoriesNarrowTheList() {
    LibraryEditor editor;
    const TileView& view = editor.library();
    editor.selectInOutliner("Crates");
    editor.type("librarySearch", "RED metal");
    QCOMPARE(editor.namesIn(view), QStringList{"Anodised red"});
    QTest::keyClick(QApplication::focusWidget(), Qt::Key_Return);
    editor.waitForJobs();
    QCOMPARE(editor.materialsOf("Left"), QStringList{"Anodised red"});
    QTest::keyClick(QApplication::focusWidget(), Qt::Key_Delete);
    QCOMPARE(editor.named("Crates").kind, Kind::Group);

    editor.type("librarySearch", "red");
    editor.choose("libraryCategory", "Liquid");
    QCOMPARE(editor.namesIn(view), QStringList{"Red wine"});
}

void LibraryTest::aMaterialLandsOnTheSlotUnderTheCursor() {
    LibraryEditor editor;
    const Scene before = editor.scene();
    const auto gold = editor.pickUp(editor.library(), "Gold");
    QCOMPARE(editor.dropOn(editor.viewport(), {2, 2}, *gold), "");
    QCOMPARE(editor.dropOnSlot(1, *gold), "Put “Gold” on “Panel”, in place of “Steel”");
    QCOMPARE(editor.materialsOf("Panel"), QStringList({"Paint", "Gold"}));
    QCOMPARE(editor.materialsOf("Left"), QStringList{"Steel"});
    editor.trigger("edit.undo");
    QVERIFY(editor.scene() == before);
}

void LibraryTest::aMaterialLandsOnARowAGroupOrTheSelection() {
    LibraryEditor editor;
    TileView& view = editor.library();
    QCOMPARE(editor.dropOnNode("Lamp", *editor.pickUp(view, "Gold")), "");
    QCOMPARE(editor.dropOnNode("Crates", *editor.pickUp(view, "Gold")), "Put “Gold” on everything in “Crates”");
    QCOMPARE(editor.materialsOf("Left") + editor.materialsOf("Right"), QStringList({"Gold", "Gold"}));

    editor.selectInOutliner("Panel");
    editor.selectInOutliner("Left", Qt::ControlModifier);
    editor.dropOnNode("Right", *editor.pickUp(view, "Chrome"));
    editor.dropOnNode("Left", *editor.pickUp(view, "Copper"));
    QCOMPARE(editor.materialsOf("Panel") + editor.materialsOf("Left") + editor.materialsOf("Right"),
             QStringList({"Copper", "Copper", "Copper", "Chrome"}));
    QCOMPARE(editor.document.history().count(), 3);
}

void LibraryTest::theScenesCopyIsReusedWhileItIsUnchanged() {
    LibraryEditor editor;
    const QSignalSpy news(&editor.document, &Document::announced);
    editor.doubleClick(editor.library(), "Granite");
    QCOMPARE(editor.materialCount(), 2);
    VERIFY_CONTAINS(news.value(0).value(0).toString(), "Select an object first");

    editor.selectInOutliner("Left");
    editor.doubleClick(editor.library(), "Granite");
    saveScene(editor.scene(), editor.scratch / "a.raystage");
    editor.document.replace(loadScene(editor.scratch / "a.raystage").scene, {});
    editor.dropOnNode("Crates", *editor.pickUp(editor.library(), "Granite"));
    QCOMPARE(editor.materialsOf("Right"), QStringList{"Granite"});
    QCOMPARE(editor.materialCount(), 3);

    editor.document.apply("Polish", Edits{setTo(editor.named("Granite").id, keys::material::roughness, 0)});
    editor.dropOnNode("Right", *editor.pickUp(editor.library(), "Granite"));
    QCOMPARE(editor.materialsOf("Left") + editor.materialsOf("Right"), QStringList({"Granite", "Granite 2"}));
}

void LibraryTest::anEnvironmentChangesOnlyTheLight() {
    using namespace keys::world;
    LibraryEditor editor;
    editor.document.apply("Backdrop", Edits{setTo(Id::World, backdrop, Backdrop::Transparent)});
    editor.showEnvironments();
    editor.doubleClick(editor.library(), "Sunset");
    const Entity sunset = editor.scene().world();
    QCOMPARE(sunset.get(environment), EnvironmentKind::Sky);
    QCOMPARE(editor.viewport().mode(), Mode::Path);

    QCOMPARE(editor.dropOn(editor.viewport(), {2, 2}, *editor.pickUp(editor.library(), "Ring light")),
             "Light the scene with “Ring light”");
    QCOMPARE(editor.scene().world().get(studio), Studio::Ring);
    QCOMPARE(editor.scene().world().get(strength), 1);
    QCOMPARE(editor.scene().world().get(backdrop), Backdrop::Transparent);
    editor.trigger("edit.undo");
    QVERIFY(editor.scene().world() == sunset);
}

void LibraryTest::onlyRowsOnTheScreenGetThumbnails() {
    const Scratch state;
    const QDir cache(state / "cache/raystage/thumbnails");
    const auto cached = [&] { return cache.entryList({"*.png"}); };
    QImage rendered;
    {
        LibraryEditor editor(&state);
        const auto& thumbnails = *editor.window.findChild<Thumbnails*>();
        QCOMPARE_LT(editor.library().tilesOnScreen().size(), 30u);
        QTRY_VERIFY(thumbnails.isRendering());
        QTest::keyClick(&editor.viewport(), Qt::Key_Shift);
        QVERIFY(!thumbnails.isRendering());

        editor.type("librarySearch", "glossy red");
        const qsizetype earlier = cached().size();
        QTRY_VERIFY(thumbnails.isComplete());
        QCOMPARE_LE(cached().size(), earlier + 2); // the stopped one may have finished
        rendered = thumbnails.of(editor.library().tilesOnScreen().at(0).key).image;
        const QColor centre = rendered.pixelColor(rendered.rect().center());
        QCOMPARE_GT(centre.red(), 2 * centre.green());
        editor.window.findChild<QDockWidget*>("libraryDock")->hide();
        QVERIFY(editor.window.findChild<TileView*>("libraryView")->tilesOnScreen().empty());
    }

    // While a job runs nothing is rendered, so this picture can only come from the cache.
    LibraryEditor editor(&state);
    editor.document.jobs().add(
        "Busy",
        [](const std::stop_token& stop) {
            std::binary_semaphore stopped(0);
            const std::stop_callback onStop(stop, [&] { stopped.release(); });
            stopped.acquire();
            return true;
        },
        [](bool) {});
    editor.type("librarySearch", "glossy red");
    const auto& thumbnails = *editor.window.findChild<Thumbnails*>();
    QTRY_VERIFY(thumbnails.isComplete());
    QCOMPARE(thumbnails.of(editor.library().tilesOnScreen().at(0).key).image, rendered);
}

} // namespace raystage

QTEST_MAIN(raystage::LibraryTest)
