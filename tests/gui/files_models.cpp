#include "tests/gui/files_test.h"

#include "plugins/host/import.h"
#include "scenegraph/io/files.h"
#include "scenegraph/model/objects.h"
#include "tests/support/scenes.h"

#include <QAbstractButton>
#include <QDialog>
#include <QPlainTextEdit>
#include <QSignalSpy>

using namespace raystage;
namespace fs = std::filesystem;

namespace {

/// An upright square, 2 wide, that stands from 1 to 1 + `height` above the origin.
std::string wall(const std::string& name, double height) {
    return fmt::format("mtllib wall.mtl\no {0}\nv -1 1 0\nv 1 1 0\nv 1 {1} 0\nv -1 {1} 0\n"
                       "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl Paint\nf 1/1 2/2 3/3 4/4\n",
                       name, 1 + height);
}

fs::path writeWall(const Scratch& scratch, const std::string& material = "Kd 1 1 1") {
    scratch.write("wall.mtl", "newmtl Paint\n" + material + "\n");
    return scratch.write("wall.obj", wall("Wall", 2));
}

void writeColor(const fs::path& file, Qt::GlobalColor color) {
    fs::create_directories(file.parent_path());
    QImage image(4, 4, QImage::Format_RGB32);
    image.fill(color);
    QVERIFY(image.save(file.c_str()));
}

void settle(Editor& editor) {
    editor.waitForJobs();
    QTRY_VERIFY(editor.document.assets().isSettled());
}

void importWall(Editor& editor, const std::string& material = "Kd 1 1 1") {
    editor.load({setTo(Id::Render, keys::render::denoise, false)});
    Editor::dropFiles(editor.window, {writeWall(editor.scratch, material)});
    settle(editor);
    editor.trigger("view.solid");
}

Bounds boundsIn(const Scene& scene) {
    return boundsOf(visibleNodes(scene, Family::Shape));
}

/// The channels that stand out in the middle of the viewport, such as "rb" for magenta.
QString hueShown(const Editor& editor) {
    const auto frame = editor.viewport().shown().frame;
    if (!frame || !editor.viewport().isUpToDate())
        return "none yet";
    const std::uint8_t* pixel = &frame->rgba[4 * (std::size_t(frame->height / 2) * frame->width + frame->width / 2)];
    QString hue;
    for (int channel = 0; channel < 3; ++channel)
        if (pixel[channel] > 25 + std::min({pixel[0], pixel[1], pixel[2]}))
            hue += "rgb"[channel];
    return hue;
}

void waitForHue(const Editor& editor, const QString& hue) {
    QVERIFY2(QTest::qWaitFor([&] { return hueShown(editor) == hue; }),
             qPrintable(hue + " is not shown, but " + hueShown(editor)));
}

QString logOf(const Editor& editor) {
    return editor.window.findChild<QPlainTextEdit*>("log")->toPlainText();
}

} // namespace

void FilesTest::optionsApplyAtImportAndAfterwards() {
    Editor editor;
    editor.load({setTo(Id::Render, keys::render::denoise, false)});
    editor.trigger("file.importWithOptions");
    editor.chooseFile(writeWall(editor.scratch));
    editor.choose("importUnits", "Centimetres");
    editor.click("import");
    editor.waitForJobs();
    COMPARE_NEAR(boundsIn(editor.scene()).max.z, 0.03, 1e-6);
    const Scene small = editor.scene();

    editor.selectInOutliner("wall");
    editor.click("source");
    VERIFY_CONTAINS(editor.find<QPlainTextEdit>("importReport").toPlainText(), "0.01 m, as you chose\nUp axis: Y");
    editor.choose("importUnits", "Feet");
    editor.click("importGrounds");
    editor.click("reimport");
    editor.waitForJobs();
    COMPARE_NEAR(boundsIn(editor.scene()).min.z, 0, 1e-6);
    COMPARE_NEAR(boundsIn(editor.scene()).max.z, 2 * 0.3048, 1e-6);
    editor.choose("importUpAxis", "Z");
    editor.click("reimport");
    editor.waitForJobs();
    COMPARE_NEAR(boundsIn(editor.scene()).max.z, 0, 1e-6);
    VERIFY_CONTAINS(editor.find<QPlainTextEdit>("importReport").toPlainText(), "Up axis: Z, as you chose");
    editor.trigger("edit.undo");
    editor.trigger("edit.undo");
    QVERIFY(editor.scene() == small);

    editor.click("chooseSource");
    editor.chooseFile(editor.scratch.write("tall.obj", wall("Wall", 9)));
    editor.waitForJobs();
    COMPARE_NEAR(boundsIn(editor.scene()).max.z, 0.1, 1e-6);
}

void FilesTest::aChangedModelIsImportedAgain() {
    Editor editor;
    importWall(editor);
    editor.selectInOutliner("Wall");
    editor.type("position.x", "3");
    editor.choose("shading", "Smooth");
    editor.showTab("Material");
    editor.type("metallic", "0.75");
    const Scene before = editor.scene();

    editor.scratch.write("wall.obj", wall("Renamed", 2.2) + "o Extra\nv 9 9 9\nv 9 8 9\nv 8 9 9\nf 5 6 7\n");
    QTRY_VERIFY(editor.scene() != before);
    QCOMPARE(editor.named("Renamed").get(keys::node::position).x, 3);
    QCOMPARE(editor.named("Renamed").get(keys::shape::shading), Shading::Smooth);
    QCOMPARE(editor.named("Paint").get(keys::material::metallic), 0.75);
    VERIFY_CONTAINS(logOf(editor), "\"Extra\" is new");
    editor.trigger("edit.undo");
    QVERIFY(editor.scene() == before);
    editor.trigger("file.reimport");
    settle(editor);
    COMPARE_NEAR(boundsIn(editor.scene()).max.z, 9, 1e-5);

    editor.scratch.write("wall.mtl", "newmtl Paint\nKd 0 0 1\n");
    QTRY_COMPARE(editor.named("Paint").get(keys::material::baseColor).r, 0);
    QCOMPARE(editor.named("Paint").get(keys::material::metallic), 0.75);
}

void FilesTest::aReloadWaitsForTheWriterAndSurvivesABadFile() {
    Editor editor;
    const fs::path texture = editor.scratch / "paint.png";
    writeColor(texture, Qt::red);
    importWall(editor, "map_Kd paint.png");
    const Scene before = editor.scene();
    editor.scratch.write("wall.obj", "f 1 2 3\n");
    QTRY_VERIFY(logOf(editor).contains("keeps the version"));
    QVERIFY(editor.scene() == before && !QApplication::activeModalWidget());

    QFile exporter(editor.scratch / "wall.obj");
    QVERIFY(exporter.open(QFile::WriteOnly | QFile::Unbuffered));
    exporter.write(wall("Wall", 5).c_str());
    // The texture is written later, so by the time that it has come to rest the model would have too.
    const QSignalSpy reloads(&editor.document.assets(), &AssetWatcher::modelChanged);
    writeColor(texture, Qt::blue);
    QTRY_VERIFY(editor.document.assets().revisions().contains(texture));
    QVERIFY2(reloads.isEmpty(), "the half that is there would import");
    exporter.write("v 0 7 0\nf 3 4 5\n");
    exporter.close();
    QTRY_VERIFY(editor.scene() != before);
    COMPARE_NEAR(boundsIn(editor.scene()).max.z, 7, 1e-5);
}

void FilesTest::missingTexturesAreReportedAndRelinked() {
    Editor editor;
    importWall(editor, "Kd 1 1 1\nmap_Kd maps/<b>brick.png\nmap_Pr maps/rough.png\nmap_Pm maps/lost.png");
    waitForHue(editor, "rb");
    editor.trigger("file.importReport");
    const auto report = [&] { return editor.find<QPlainTextEdit>("importReport").toPlainText(); };
    VERIFY_CONTAINS(report(), "0 found, 0 embedded, 3 missing");
    VERIFY_CONTAINS(report(), "<b>brick.png");

    const Scratch library;
    writeColor(library / "walls/<b>Brick.PNG", Qt::green);
    writeColor(library / "rough.png", Qt::white);
    editor.click("relink");
    editor.chooseFile(library.path());
    settle(editor);
    VERIFY_CONTAINS(report(), "2 found, 0 embedded, 1 missing");
    VERIFY_CONTAINS(logOf(editor), "lost.png is not in or under");
    waitForHue(editor, "g");

    const Scene relinked = editor.scene();
    editor.trigger("file.reimport");
    editor.waitForJobs();
    QVERIFY(editor.scene() == relinked);
}

void FilesTest::aChangedTextureReloads() {
    Editor editor;
    const fs::path texture = editor.scratch / "paint.png";
    writeColor(texture, Qt::red);
    importWall(editor, "Kd 1 1 1\nmap_Kd paint.png");
    waitForHue(editor, "r");
    const Scene before = editor.scene();
    writeColor(texture, Qt::blue);
    waitForHue(editor, "b");

    fs::resize_file(texture, 20);
    QTRY_VERIFY(logOf(editor).contains("paint.png"));
    waitForHue(editor, "b");
    writeColor(texture, Qt::green);
    waitForHue(editor, "g");
    QVERIFY(editor.scene() == before);
}

void FilesTest::aMissingMeshOpensAsAPlaceholder() {
    Editor editor;
    importWall(editor);
    const Scene whole = editor.scene();
    const fs::path file = editor.scratch / "a.raystage";
    editor.trigger("file.save");
    editor.chooseFile(file);
    editor.waitForJobs();
    fs::rename(editor.scratch / "a.assets", editor.scratch / "moved");
    Editor::dropFiles(editor.window, {file});
    settle(editor);
    VERIFY_CONTAINS(logOf(editor), ".mesh is missing");
    editor.waitForViewport();
    QCOMPARE_GT(std::ranges::count(editor.viewport().shown().frame->surfaces->nodes, editor.named("Wall").id), 0);

    editor.click("missingFiles");
    editor.chooseFile(editor.scratch.path());
    settle(editor);
    QVERIFY(editor.scene() == whole && !editor.shows("missingFiles"));
}

void FilesTest::exportsPacksAndSavesElsewhere() {
    Editor editor;
    writeColor(editor.scratch / "paint.png", Qt::red);
    importWall(editor, "Kd 1 1 1\nmap_Kd paint.png");
    const Scratch elsewhere, packed;
    for (const char* format : {"GLB", "OBJ"}) {
        editor.trigger("file.export");
        editor.chooseFile(elsewhere / "out", format);
        editor.waitForJobs();
        const Scene exported = importModel(elsewhere / ("out." + QString(format).toLower().toStdString())).scene;
        COMPARE_NEAR(distance(boundsIn(exported).max, boundsIn(editor.scene()).max), 0, 1e-5);
    }
    editor.trigger("file.saveAs");
    editor.chooseFile(elsewhere / "room");
    editor.waitForJobs();
    QVERIFY(withoutView(loadScene(elsewhere / "room.raystage").scene) == editor.scene());

    editor.trigger("file.pack");
    editor.chooseFile(packed.path());
    editor.waitForJobs();
    QVERIFY(!editor.window.isWindowModified());
    const Scene sent = loadScene(packed / "room.raystage").scene;
    QCOMPARE(named(sent, "Paint").get(keys::material::baseColorMap.image).name(),
             (packed / "textures/paint.png").string());
    editor.trigger("file.pack");
    editor.chooseFile(packed.path());
    VERIFY_CONTAINS(editor.answer(QMessageBox::Cancel), "already exists");

    editor.trigger("file.pack");
    editor.chooseFile(elsewhere.path());
    editor.answer(QMessageBox::Yes);
    QTRY_COMPARE(editor.named("Paint").get(keys::material::baseColorMap.image).name(),
                 (elsewhere / "textures/paint.png").string());
    editor.waitForJobs();
    QVERIFY(!editor.window.isWindowModified());
    QVERIFY(withoutView(loadScene(elsewhere / "room.raystage").scene) == editor.scene());
}
