#include "tests/gui/library/library_test.h"

#include "scenegraph/io/files.h"
#include "tests/support/images.h"

#include <QTabBar>

namespace raystage {
namespace fs = std::filesystem;
namespace {

using namespace keys::material;

fs::path writeGrey(const Scratch& scratch, const fs::path& name, float value = 0.5f) {
    fs::create_directories((scratch / name).parent_path());
    return writeImage(scratch / name, {2, 1, {glm::vec4(value), glm::vec4(value)}}, 3);
}

} // namespace

void LibraryTest::ownMaterialsKeepTheirTextures() {
    const Scratch state;
    std::string linked, embedded;
    {
        LibraryEditor editor(&state);
        linked = readFile(writeGrey(editor.scratch, "a.png"));
        embedded = readFile(writeGrey(editor.scratch, "b.png", 1));
        const Id paint = editor.named("Paint").id;
        editor.document.apply("Maps",
                              Edits{setTo(paint, baseColorMap.image, ImageSource::linked(editor.scratch / "a.png")),
                                    setTo(paint, roughnessMap.image, ImageSource::embedded(embedded, "png"))});
        const auto dragged = editor.pickUp(editor.sceneMaterials(), "Paint");
        QTabBar* tabs = nullptr;
        for (QTabBar* each : editor.window.findChildren<QTabBar*>())
            if (each->isVisible() && each->tabText(0) == "Library")
                tabs = each;
        QVERIFY(tabs);
        editor.dropOn(editor.window, tabs->mapTo(&editor.window, tabs->tabRect(0).center()), *dragged);
        QTRY_VERIFY(editor.find<TileView>("libraryView").isOnScreen());
        QCOMPARE(editor.dropOn(*editor.library().viewport(), {9, 9}, *dragged), "Save “Paint” to the library");
    }
    state.write("data/raystage/materials/torn.raystage", "{\"raystage\": 1, ");

    LibraryEditor editor(&state);
    VERIFY_CONTAINS(editor.warnings.join('\n'), "torn.raystage: not valid JSON");
    editor.choose("libraryCategory", "My materials");
    QCOMPARE(editor.namesIn(editor.library()), QStringList{"Paint"});
    for (const char* node : {"Left", "Right"})
        editor.dropOnNode(node, *editor.pickUp(editor.library(), "Paint"));
    QCOMPARE(editor.materialsOf("Right"), QStringList{"Paint 2"});
    for (const auto& [slot, bytes] : {std::pair(&baseColorMap, linked), {&roughnessMap, embedded}}) {
        const std::string* held = editor.named("Paint 2").get(slot->image).bytes();
        QVERIFY(held && *held == bytes);
    }
}

void LibraryTest::nothingIsReplacedOrDeletedUnasked() {
    LibraryEditor editor;
    editor.selectInOutliner("Crates");
    const auto saveWith = [&](double value, QMessageBox::StandardButton answer) {
        editor.document.apply("Roughen", Edits{setTo(editor.named("Steel").id, roughness, value)});
        editor.trigger("library.saveMaterial");
        if (answer != QMessageBox::NoButton)
            VERIFY_CONTAINS(editor.answer(answer), "“Steel”");
        editor.waitForJobs();
        const TileView& view = editor.library();
        return static_cast<TileModel*>(view.model())->tileAt(0).subject.get(roughness);
    };
    QCOMPARE(saveWith(0.1, QMessageBox::NoButton), 0.1);
    QCOMPARE(saveWith(0.2, QMessageBox::Cancel), 0.1);
    QCOMPARE(saveWith(0.3, QMessageBox::Save), 0.1);
    QCOMPARE(saveWith(0.4, QMessageBox::Yes), 0.4);
    TileView& view = editor.library();
    QCOMPARE(editor.namesIn(view), QStringList({"Steel", "Steel 2"}));

    for (const auto answer : {QMessageBox::Cancel, QMessageBox::Yes}) {
        editor.clickOn(view, "Steel");
        QTest::keyClick(&view, Qt::Key_Delete);
        editor.answer(answer);
        QCOMPARE(editor.namesIn(editor.library()).contains("Steel"), answer == QMessageBox::Cancel);
    }
    QCOMPARE(editor.namesIn(view), QStringList{"Steel 2"});
}

void LibraryTest::aFolderOfHdrisIsRemembered() {
    const Scratch state, files;
    const fs::path hall = writeGrey(files, "Skies/inside/old_hall.hdr");
    writeGrey(files, "More/yard.EXR");
    files.write("Skies/notes.txt", "none");
    {
        LibraryEditor editor(&state);
        editor.trigger("library.addFolder");
        editor.chooseFile(files / "Skies");
        QCOMPARE(editor.namesIn(editor.library()), QStringList{"old hall"});
        editor.dropOn(*editor.library().viewport(), {9, 9}, *editor.pickUp(files / "More"));
        QCOMPARE(editor.namesIn(editor.library()), QStringList{"yard"});
    }
    fs::remove_all(files / "More");

    LibraryEditor editor(&state);
    VERIFY_CONTAINS(editor.warnings.join('\n'), "More: cannot be read");
    editor.showEnvironments();
    TileView& view = editor.library();
    editor.doubleClick(view, "old hall");
    QVERIFY(editor.scene().world().get(keys::world::image) == ImageSource::linked(hall));
    editor.chooseFromMenu(view, editor.centreOf(view, "old hall"), "Remove Folder");
    QVERIFY(!editor.namesIn(editor.library()).contains("old hall"));
    QVERIFY(fs::exists(hall));
}

void LibraryTest::aFolderOfMapsBecomesAMaterial() {
    LibraryEditor editor;
    for (const char* name : {"oak_diff_2k.png", "oak_rough_2k.png", "oak_gloss_2k.png", "oak_ao_2k.png", "oak.png"})
        writeGrey(editor.scratch, fs::path("maps") / name);
    editor.scratch.write("maps/oak_nor_gl_2k.png", "torn");
    editor.scratch.write("maps/licence.txt", "free");
    const auto folder = editor.pickUp(editor.scratch / "maps");

    editor.dropOnSlot(0, *folder);
    QCOMPARE(editor.materialsOf("Panel"), QStringList({"Oak", "Steel"}));
    QVERIFY(!editor.named("Oak").given(normalMap.image));
    const QString report = editor.answer(QMessageBox::Ok);
    for (const char* part :
         {"2 of the folder’s 7", "licence.txt: not an image", "oak.png: a preview", "oak_ao_2k.png: painted",
          "oak_gloss_2k.png: oak_rough_2k.png is used", "oak_nor_gl_2k.png: "})
        VERIFY_CONTAINS(report, part);
    editor.trigger("edit.undo");

    editor.dropOn(*editor.library().viewport(), {9, 9}, *folder);
    editor.answer(QMessageBox::Ok);
    QCOMPARE(editor.namesIn(editor.library()), QStringList{"Oak"});
    QCOMPARE(editor.materialCount(), 2);

    QCOMPARE(editor.dropOn(editor.window, {1, 1}, *folder), "Add a material from these maps to the scene");
    editor.answer(QMessageBox::Ok);
    QCOMPARE(editor.materialCount(), 3);

    editor.selectInOutliner("Left");
    editor.trigger("library.importMaps");
    editor.chooseFile(editor.scratch / "maps");
    editor.answer(QMessageBox::Ok);
    editor.waitForJobs();
    QCOMPARE(editor.materialsOf("Left"), QStringList{"Oak"});

    editor.dropOnSlot(0, *editor.pickUp(editor.scratch.write("papers/a.txt", "text").parent_path()));
    VERIFY_CONTAINS(editor.answer(QMessageBox::Ok), "papers: it has no image");
}

} // namespace raystage
