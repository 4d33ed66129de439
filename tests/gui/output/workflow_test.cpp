#include "tests/gui/editor.h"

#include "gui/outliner/outliner.h"
#include "gui/output/picture_view.h"
#include "render/image/export.h"
#include "scenegraph/io/files.h"
#include "tests/support/models.h"

#include <QAbstractButton>
#include <QColorDialog>
#include <QLabel>
#include <QPlainTextEdit>
#include <QProgressBar>

using namespace raystage;
namespace fs = std::filesystem;

/// Whole jobs in the real window: files in, pictures and files out.
class WorkflowTest : public QObject {
    Q_OBJECT

    static void pickColor(Editor& editor, const QColor& color) {
        editor.click("base_color");
        auto& dialog = editor.find<QColorDialog>();
        dialog.setCurrentColor(color);
        dialog.accept();
    }

    static void exportTo(Editor& editor, const fs::path& file, const QString& type = {}) {
        editor.trigger("render.save");
        editor.chooseFile(file, type);
        editor.waitForJobs();
    }

private slots:
    void importsEditsRendersSavesAndReopens() {
        Editor editor;
        editor.showTab("Render");
        editor.type("width", "96");
        editor.type("height", "64");
        editor.type("samples", "8");
        const Scene empty = editor.scene();

        editor.trigger("file.import");
        editor.chooseFile(writeFbxModel(editor.scratch));
        editor.waitForJobs();
        QVERIFY(editor.window.isWindowModified());
        QCOMPARE(editor.scene().world().get(keys::world::groundHeight), -0.5);
        QVERIFY(editor.viewport().navigator().isInCamera());
        editor.trigger("edit.undo");
        QVERIFY(editor.scene() == empty);
        editor.trigger("edit.redo");

        editor.selectInOutliner("crate");
        editor.showTab("Object");
        editor.type("position.x", "0.8");
        QCOMPARE(editor.named("crate").get(keys::node::position).x, 0.8);

        editor.selectInOutliner("Crate");
        editor.showTab("Material");
        pickColor(editor, QColor(20, 40, 230));
        pickColor(editor, QColor(230, 20, 20));
        editor.trigger("edit.undo");

        editor.trigger("render.start");
        editor.waitForRender();
        QCOMPARE(editor.find<PictureView>().picture().size(), QSize(96, 64));
        exportTo(editor, editor.scratch / "picture");
        const QImage picture((editor.scratch / "picture.png").c_str());
        QCOMPARE(picture.size(), QSize(96, 64));
        // The crate is blue again, and has left the middle for the right; the backdrop is white.
        const QColor crate = picture.pixelColor(66, 36), whereItWas = picture.pixelColor(34, 24);
        QCOMPARE_GT(crate.blue(), crate.red() + 50);
        QCOMPARE_LT(whereItWas.blue(), whereItWas.red() + 20);
        QCOMPARE_GT(picture.pixelColor(1, 1).red(), 240);

        const Scene finished = editor.scene();
        editor.trigger("file.save");
        editor.chooseFile(editor.scratch / "shot.v2");
        editor.waitForJobs();
        QVERIFY(!editor.window.isWindowModified());
        editor.trigger("file.new");
        QVERIFY(editor.scene() == Scene());
        editor.trigger("file.open");
        editor.chooseFile(editor.scratch / "shot.v2.raystage");
        editor.waitForJobs();
        QVERIFY(editor.scene() == finished);
        QVERIFY(editor.window.windowTitle().startsWith("shot.v2"));
        QVERIFY(!editor.document.history().canUndo());
    }

    void takesFilesThatAreDroppedAnywhere() {
        Editor editor;
        editor.load({});
        const fs::path model = writeFbxModel(editor.scratch), texture = editor.scratch.write("<b>wood.png", "wood");
        Editor::dropFiles(*editor.find<Outliner>().viewport(), {texture, model, model});
        editor.waitForJobs();
        QCOMPARE(editor.scene().all(Kind::Mesh).size(), 2);
        QCOMPARE(editor.document.history().count(), 1);
        QVERIFY(!QApplication::activeModalWidget());
        editor.click("warnings");
        QVERIFY(editor.find<QPlainTextEdit>("log").toPlainText().contains("<b>wood.png"));

        editor.selectInOutliner("crate");
        Editor::dropFiles(editor.find<QWidget>("name"), {model});
        editor.waitForJobs();
        QCOMPARE(editor.scene().all(Kind::Camera).size(), 1);
        QCOMPARE(editor.document.selection(), std::vector{editor.named("crate 3").id});
    }

    void badInputChangesNothing_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("bytes");
        const Scratch scratch;
        const QByteArray crate = QByteArray::fromStdString(readFile(writeFbxModel(scratch)));
        QTest::newRow("missing") << "missing.fbx" << QByteArray();
        QTest::newRow("empty") << "<i>empty.obj" << QByteArray("");
        QTest::newRow("cut off") << "cut.fbx" << crate.left(crate.size() / 2);
        QTest::newRow("unknown") << "notes.xyz1" << QByteArray("notes");
        QTest::newRow("cut-off scene") << "cut.raystage" << QByteArray(R"({"raystage": 1, "nodes": [)");
    }

    void badInputChangesNothing() {
        QFETCH(QString, name);
        QFETCH(QByteArray, bytes);
        Editor editor;
        editor.trigger("add.box");
        const Scene before = editor.scene();
        if (!bytes.isNull())
            editor.scratch.write(name.toStdString(), bytes.toStdString());
        Editor::dropFiles(editor.window, {editor.scratch / name.toStdString()});
        editor.waitForJobs();
        QVERIFY(editor.answer(QMessageBox::Ok).contains(name));
        QVERIFY(editor.scene() == before);
        QCOMPARE(editor.document.history().count(), 1);
    }

    void asksBeforeWorkIsLost() {
        Editor editor;
        const fs::path other = editor.scratch / "other.raystage";
        saveScene(Scene(), other);
        editor.trigger("add.sphere");
        const Scene work = editor.scene();

        editor.trigger("file.new");
        editor.answer(QMessageBox::Cancel);
        Editor::dropFiles(editor.viewport(), {other});
        editor.answer(QMessageBox::Cancel);
        editor.trigger("file.quit");
        editor.answer(QMessageBox::Save);
        editor.chooseFile(editor.scratch / "nowhere" / "work.raystage");
        QVERIFY(editor.answer(QMessageBox::Ok).contains("work.raystage"));
        QVERIFY(editor.window.isVisible() && editor.window.isWindowModified() && editor.scene() == work);

        Editor::dropFiles(editor.viewport(), {other});
        editor.answer(QMessageBox::Discard);
        QCOMPARE(editor.document.file(), other);
        editor.trigger("add.cone");
        editor.trigger("file.quit");
        editor.answer(QMessageBox::Save);
        QTRY_VERIFY(!editor.window.isVisible());
        QCOMPARE(loadScene(other).scene.all(Kind::Cone).size(), 1);
    }

    void editsDuringAJobAreKept() {
        Editor editor;
        editor.load({boxAt(Id{3}, "Box", {})});
        const fs::path file = editor.scratch / "scene.raystage";
        editor.document.save(file, [] {});
        editor.document.apply("Add", Edits{boxAt(Id{4}, "While saving", {})});
        editor.waitForJobs();
        QCOMPARE(loadScene(file).scene.all(Kind::Box).size(), 1);
        QVERIFY(editor.window.isWindowModified());

        editor.trigger("edit.stage");
        editor.document.apply("Add", Edits{boxAt(Id{5}, "While staging", {0, 0, -2})});
        editor.waitForJobs();
        QCOMPARE(editor.scene().all(Kind::Box).size(), 3);
        QCOMPARE(editor.scene().world().get(keys::world::groundHeight), -2.5);
    }

    void cancelsAnImport() {
        Editor editor;
        Editor::dropFiles(editor.viewport(), {writeFbxModel(editor.scratch)});
        auto* cancel = editor.window.findChild<QAbstractButton*>("cancelJob");
        QVERIFY(cancel->isVisible());
        cancel->click();
        editor.waitForJobs();
        QVERIFY(editor.scene() == Scene());
        QVERIFY(!cancel->isVisible() && !QApplication::activeModalWidget());
        editor.importCrate();
        QCOMPARE(editor.scene().all(Kind::Mesh).size(), 1);
    }

    void aCancelledRenderKeepsItsPicture() {
        Editor editor;
        editor.load({boxAt(Id{3}, "Box", {}), setTo(Id::Render, keys::render::mode, Mode::Path),
                     setTo(Id::Render, keys::render::samples, 1 << 20),
                     setTo(Id::Render, keys::render::noiseThreshold, 0)});
        Viewport& viewport = editor.viewport();
        editor.trigger("render.start");
        QVERIFY(viewport.isPaused());
        QVERIFY(editor.shows("renderProgress"));
        QTRY_VERIFY(!editor.find<PictureView>().picture().isNull());
        QTRY_VERIFY(editor.find<QLabel>("renderStatus").text().contains("left"));
        editor.showTab("Render");
        auto& seed = editor.find<QWidget>("seed");
        seed.setFocus();
        QTest::keyClicks(&seed, "7");
        QTest::keyClick(&seed, Qt::Key_Escape);
        QVERIFY2(editor.find<QLabel>("renderStatus").text().contains("left"), "Escape only took back the typing");
        QTest::keyClick(&seed, Qt::Key_Escape);
        editor.waitForRender();
        QVERIFY2(viewport.isPaused(), "it is still behind the picture");
        QVERIFY(!editor.document.isModified());
        exportTo(editor, editor.scratch / "part.png");
        QCOMPARE(QImage((editor.scratch / "part.png").c_str()).size(), QSize(64, 48));
        editor.trigger("add.sphere");
        QTRY_VERIFY(!viewport.isPaused());
    }

    void savesEveryFormat() {
        Editor editor;
        editor.load({boxAt(Id{3}, "Box", {})});
        editor.trigger("render.start");
        editor.waitForRender();
        for (const PictureFormat& format : pictureFormats()) {
            const fs::path file = editor.scratch / ("box" + std::string(format.extensions.front()));
            exportTo(editor, file);
            QVERIFY2(fs::exists(file), file.c_str());
        }
        const fs::path png = editor.scratch / "box.png";
        QCOMPARE(QImage(png.c_str()).depth(), 32);
        editor.trigger("render.save");
        editor.chooseFile(editor.scratch / "box", "PNG, 16 bit");
        QVERIFY(editor.answer(QMessageBox::Yes).contains("box.png"));
        editor.waitForJobs();
        QCOMPARE(QImage(png.c_str()).depth(), 64);

        const QStringList before = editor.scratch.contents();
        exportTo(editor, editor.scratch / "nowhere" / "lost.png");
        QVERIFY(editor.answer(QMessageBox::Cancel).contains("lost.png"));
        QCOMPARE(editor.scratch.contents(), before);
    }
};

QTEST_MAIN(WorkflowTest)
#include "workflow_test.moc"
