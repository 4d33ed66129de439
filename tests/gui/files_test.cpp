#include "tests/gui/files_test.h"

#include "gui/common/installation.h"
#include "scenegraph/io/files.h"
#include "scenegraph/model/primitives.h"
#include "tests/support/models.h"
#include "tests/support/scenes.h"

#include <QAction>
#include <QLabel>
#include <QProcess>
#include <QScopeGuard>

#include <csignal>

using namespace raystage;
namespace fs = std::filesystem;

namespace {

qsizetype autosavesIn(const Scratch& state) {
    // Not Scratch::contents, which throws if a folder goes while it looks.
    const QDir folder((state / "raystage/recovery").c_str());
    return std::ranges::count_if(folder.entryList(QDir::Dirs | QDir::NoDotAndDotDot),
                                 [&](const QString& slot) { return folder.exists(slot + "/work.raystage"); });
}

void saveAs(Editor& editor, const fs::path& file) {
    editor.trigger("file.saveAs");
    editor.chooseFile(file);
    editor.waitForJobs();
}

} // namespace

/// This program lies in an installation of its own, which has the real modules and an importer that misbehaves.
void FilesTest::initTestCase() {
    fs::remove_all(moduleFolder());
    fs::create_directories(moduleFolder() / "plugins");
    for (const fs::path folder : {"", "plugins"})
        for (const fs::directory_entry& module : fs::directory_iterator(REAL_MODULES / folder))
            if (module.path().filename() != "plugins")
                fs::create_symlink(module, moduleFolder() / folder / module.path().filename());
    fs::create_symlink(STAND_IN, moduleFolder() / "plugins/stand-in");
}

void FilesTest::aFailingImporterChangesNothing() {
    Editor editor;
    editor.load({});
    editor.trigger("add.box");
    const Scene before = editor.scene();
    for (const auto& [order, cause] :
         {std::pair("crash", "crashed"), {"get killed", "memory"}, {"run out of memory", "memory"}}) {
        Editor::dropFiles(editor.window, {editor.scratch.write("bad.stand", std::string(order) + "\n[]")});
        const QString message = editor.answer(QMessageBox::Ok);
        VERIFY_CONTAINS(message, "bad.stand");
        VERIFY_CONTAINS(message, cause);
        QVERIFY(editor.scene() == before);
    }
    QCOMPARE(editor.document.history().count(), 1);
}

void FilesTest::aHangingImporterIsCancelled() {
    Editor editor;
    editor.load({});
    Editor::dropFiles(editor.window, {editor.scratch.write("slow.stand", "hang\n[]")});
    QTRY_VERIFY(fs::exists(editor.scratch / "slow.stand.pid"));
    editor.trigger("add.box");
    const Scene edited = editor.scene();
    editor.click("cancelJob");
    editor.waitForJobs();
    QCOMPARE(kill(std::stoi(readFile(editor.scratch / "slow.stand.pid")), 0), -1);
    QVERIFY(editor.scene() == edited && edited.all(Kind::Box).size() == 1);
    QVERIFY(!QApplication::activeModalWidget());
}

void FilesTest::editsAndSavesSurviveAnImport() {
    Editor editor;
    editor.load({});
    Editor::dropFiles(editor.window, {editor.scratch.write("slow.stand", "hang\n[]")});
    QTRY_VERIFY(fs::exists(editor.scratch / "slow.stand.pid"));
    editor.trigger("add.box");
    // Undo must take back the edit that is on its way, and not the one before.
    const auto addBall = [](const Scene& scene) { return Edits{Add{Entity(Kind::Sphere, scene.nextId())}}; };
    editor.document.applyInBackground("Add Ball", addBall, [](const Scene&) {});
    editor.window.findChild<QAction*>("edit.undo")->trigger();
    QTRY_COMPARE(editor.document.history().redoText(), "Add Ball");

    editor.document.save(editor.scratch / "kept.raystage", [] {});
    editor.click("cancelJob");
    editor.waitForJobs();
    QCOMPARE(loadScene(editor.scratch / "kept.raystage").scene.all(Kind::Box).size(), 1u);
}

void FilesTest::workIsRecoveredAfterACrash() {
    const Scratch state, models;
    qputenv("XDG_STATE_HOME", state.path().c_str());
    QProcess crashing;
    crashing.start(EDITOR_PROGRAM, {writeFbxModel(models).c_str()});
    QTRY_COMPARE(autosavesIn(state), 1);
    QVERIFY2(!Editor(&state).shows("recoveryBar"), "its window is still open");
    crashing.kill();
    QVERIFY(crashing.waitForFinished());
    fs::remove(models / "crate.fbx");

    {
        Editor busy(&state);
        busy.click("postponeRecovery");
        QVERIFY(!busy.shows("recoveryBar") && busy.window.close());
    }
    Editor editor(&state);
    VERIFY_CONTAINS(editor.find<QLabel>("recoveryOffer").text(), "Untitled");
    editor.click("recover");
    editor.waitForJobs();
    QCOMPARE(meshOf(editor.named("Crate"))->triangles.size(), 12u);
    QVERIFY(editor.window.isWindowModified() && !editor.shows("recoveryBar"));
    QCOMPARE(autosavesIn(state), 1);
    saveAs(editor, models / "kept.raystage");
    QTRY_COMPARE(autosavesIn(state), 0);

    editor.trigger("add.box");
    QTRY_COMPARE(autosavesIn(state), 1);
    editor.trigger("file.quit");
    editor.answer(QMessageBox::Discard);
    QTRY_VERIFY(!editor.window.isVisible());
    QCOMPARE(autosavesIn(state), 0);
}

void FilesTest::aRecoveredSceneKnowsItsFile() {
    const Scratch state, work;
    const fs::path file = work / "<b>room.raystage";
    Scene unsaved;
    {
        Editor unclosed(&state);
        saveAs(unclosed, file);
        unclosed.trigger("add.box");
        unsaved = unclosed.scene();
        QTRY_COMPARE(autosavesIn(state), 1);
    }
    saveScene(with(Scene(), {"render.seed=1"}), file);
    {
        Editor editor(&state);
        VERIFY_CONTAINS(editor.find<QLabel>("recoveryOffer").text(), "<b>room");
        editor.click("recover");
        editor.waitForJobs();
        QVERIFY(editor.scene() == unsaved);
        editor.trigger("file.save");
        VERIFY_CONTAINS(editor.answer(QMessageBox::Cancel), "has changed");
    }
    Editor editor(&state);
    editor.click("discardRecovery");
    editor.answer(QMessageBox::Discard);
    QCOMPARE(autosavesIn(state), 0);
}

void FilesTest::savingNoticesAnotherWindow() {
    Editor editor;
    const fs::path file = editor.scratch / "a.raystage";
    saveScene(Scene(), file);
    Editor::dropFiles(editor.window, {file});
    editor.waitForJobs();
    for (const char* action : {"add.box", "file.save", "add.cone", "file.save"})
        editor.trigger(action);
    editor.waitForJobs();
    QVERIFY2(!editor.window.isWindowModified(), "its own saves are no conflict");

    const Scene theirs = with(Scene(), {"render.seed=1"});
    saveScene(theirs, file);
    editor.trigger("add.torus");
    editor.trigger("file.save");
    VERIFY_CONTAINS(editor.answer(QMessageBox::Cancel), "a.raystage");
    QVERIFY(loadScene(file).scene == theirs && editor.window.isWindowModified());
    editor.trigger("file.save");
    editor.answer(QMessageBox::Yes);
    editor.waitForJobs();
    QVERIFY(withoutView(loadScene(file).scene) == editor.scene());

    saveScene(theirs, file);
    editor.trigger("file.save");
    editor.answer(QMessageBox::Save);
    editor.chooseFile(editor.scratch / "b");
    editor.waitForJobs();
    QVERIFY(loadScene(file).scene == theirs &&
            withoutView(loadScene(editor.scratch / "b.raystage").scene) == editor.scene());
}

void FilesTest::theHistoryKeepsToItsBudget() {
    const auto ring = [](int radius) { return meshOf(Entity(Kind::Torus).set(keys::shape::radius, radius)); };
    Editor editor;
    editor.load({Add{Entity(Kind::Mesh, Id{3}).set(keys::shape::mesh, ring(1))}});
    History& history = editor.document.history();
    history.setBudget(ring(1)->byteCount() * 7 / 2);
    for (unsigned copy = 4; copy < 10; ++copy)
        editor.document.apply("Copy", Edits{Add{Entity(Kind::Mesh, Id{copy}).set(keys::shape::mesh, ring(1))}});
    QTRY_VERIFY(!history.isWeighing());
    QVERIFY2(history.count() == 6, "a mesh that the scene holds costs nothing");
    for (int radius = 2; radius < 10; ++radius)
        editor.document.apply("Reshape", Edits{setTo(Id{3}, keys::shape::mesh, ring(radius))});
    QTRY_VERIFY(!history.isWeighing());
    QCOMPARE(history.count(), 3);
    while (history.canUndo())
        editor.trigger("edit.undo");
    QVERIFY(editor.scene().at(Id{3}).get(keys::shape::mesh) == ring(6));

    history.setBudget(0);
    editor.trigger("edit.selectAll");
    editor.trigger("edit.delete");
    QTRY_COMPARE(history.count(), 1);
    editor.trigger("edit.undo");
    QCOMPARE(editor.scene().all(Kind::Mesh).size(), 7u);
}

void FilesTest::aNewWindowIsAnotherProcess() {
    Editor editor;
    const fs::path program = installationFolder() / "bin/raystage-editor";
    fs::remove(program);
    QTest::keyClick(&editor.window, Qt::Key_N, Qt::ControlModifier | Qt::ShiftModifier);
    VERIFY_CONTAINS(editor.answer(QMessageBox::Ok), "raystage-editor could not be started");

    writeAtomically(program, "#!/bin/sh\ntouch \"$XDG_STATE_HOME/started\"\n");
    fs::permissions(program, fs::perms::owner_all);
    editor.trigger("file.newWindow");
    QTRY_VERIFY(fs::exists(editor.stateFolder / "started"));
}

void FilesTest::numbersIgnoreTheLocale() {
    const auto restore = qScopeGuard([usual = QLocale()] { QLocale::setDefault(usual); });
    QLocale::setDefault(QLocale(QLocale::German));
    Editor editor;
    editor.load({boxAt(Id{3}, "Box", {})});
    editor.selectInOutliner("Box");
    editor.type("position.x", "0,5");
    editor.type("position.y", "1.25");
    saveAs(editor, editor.scratch / "a.raystage");
    VERIFY_CONTAINS(readFile(editor.scratch / "a.raystage").c_str(), "[0.5,1.25,0.0]");
}

QTEST_MAIN(FilesTest)
