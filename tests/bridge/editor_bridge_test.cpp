#include "plugins/bridge/link_socket.h"
#include "scenegraph/io/files.h"
#include "scenegraph/io/scene_file.h"
#include "tests/bridge/client.h"
#include "tests/gui/editor.h"
#include "tests/support/program.h"

#include <QLocalSocket>
#include <QProcess>
#include <QScopeGuard>
#include <QToolButton>

#include <csignal>

using namespace raystage;
using namespace raystage::bridge;
namespace fs = std::filesystem;

namespace {

const std::string boat = editsFrame(R"(
    {"add": {"id": "sail", "type": "mesh", "name": "Sail", "mesh": "quad"}},
    {"add": {"id": "eye", "type": "camera", "name": "Eye", "position": [0, 0, 5]}},
    {"set": {"id": 1, "samples": 1, "denoise": false}})",
                                    R"("full": true,)");

class Linked : public Peer {
public:
    explicit Linked(const fs::path& path = defaultLinkSocket()) : Peer(socket) {
        socket.connectToServer(path.c_str());
        send(helloFrame() + quadFrame());
        hello = await("hello");
    }

    void moveSail(std::string_view property, std::string_view fields) {
        carryOut(editsFrame(fmt::format(R"({{"set": {{"id": "sail", {}}}}})", property), fields));
    }

    QLocalSocket socket;
    Reply hello;
};

struct ListeningEditor : Editor {
    ListeningEditor() { trigger("tools.acceptLinks"); }

    void awaitState(const QString& text) const { QTRY_COMPARE(find<QToolButton>("linkState").text(), text); }
};

Outcome runLink(const QStringList& arguments) {
    return runProgram("raystage", QStringList{"link"} + arguments);
}

fs::path writeProgram(const Scratch& scratch, const fs::path& name, const std::string& commands) {
    const fs::path program = scratch.write(name, "#!/bin/sh\n" + commands);
    fs::permissions(program, fs::perms::owner_all);
    return program;
}

} // namespace

class EditorBridgeTest : public QObject {
    Q_OBJECT
    Scratch runtime_;

private slots:
    void initTestCase() { qputenv("XDG_RUNTIME_DIR", runtime_.path().c_str()); }

    void theEditorListensPrivatelyAndOnlyWhenAsked() {
        Editor editor;
        const fs::path socket = runtime_ / "raystage/link";
        QVERIFY(!fs::exists(socket) && !editor.shows("linkState"));
        editor.trigger("tools.acceptLinks");
        QVERIFY(fs::status(socket).permissions() == (fs::perms::owner_read | fs::perms::owner_write));
        QVERIFY(fs::status(socket.parent_path()).permissions() == fs::perms::owner_all);
        QVERIFY(errorOf([&] { const LinkListener second(socket); }).contains("another editor"));

        Linked link;
        editor.trigger("tools.acceptLinks");
        QCOMPARE(link.await("bye")["message"], "the editor no longer accepts live links");
        QVERIFY(!fs::exists(socket) && !editor.shows("linkState"));

        fs::permissions(socket.parent_path(), fs::perms::group_exec, fs::perm_options::add);
        editor.trigger("tools.acceptLinks");
        QVERIFY(editor.answer(QMessageBox::Ok).contains("closed to others"));
        QVERIFY(!editor.window.findChild<QAction*>("tools.acceptLinks")->isChecked());
        fs::remove_all(socket.parent_path());
    }

    void eachBatchOrDragIsOneStepAndReachesThePicture() {
        ListeningEditor editor;
        editor.awaitState("Waiting for a link");
        Linked link;
        editor.awaitState("Linked to Modeller");
        link.carryOut(boat);
        link.carryOut(framed(R"({"type": "await_picture", "id": 2})"));
        const QPoint middle = editor.viewport().rect().center();
        QVERIFY(editor.viewport().navigator().isInCamera());
        QCOMPARE(editor.viewport().slotAt(middle).first, editor.named("Sail").id);

        link.moveSail(R"("position": [1, 0, 0])", R"("merge": "a", "label": "Move",)");
        link.moveSail(R"("position": [9, 0, 0], "rotation": [0, 0, 5])", R"("merge": "a",)");
        link.carryOut(framed(R"({"type": "await_picture", "id": 2})"));
        QCOMPARE(editor.viewport().slotAt(middle).first, Id::None);
        QCOMPARE(editor.document.history().undoText(), "Move");
        link.moveSail(R"("position": [8, 0, 0])", R"("merge": "b",)");
        link.moveSail(R"("position": [8, 0, 0])", "");
        QCOMPARE(editor.document.history().count(), 3);
        for (const double x : {9, 0}) {
            editor.trigger("edit.undo");
            QCOMPARE(editor.named("Sail").get(keys::node::position).x, x);
        }
        editor.trigger("edit.undo");
        QVERIFY(editor.scene() == Scene());
    }

    void aLargeBatchIsOneStepWhileTheUserEdits() {
        ListeningEditor editor;
        Linked link;
        std::string matrices;
        for (int x = 0; x < 2500; ++x)
            matrices += floats({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, float(x), 0, 0, 1});
        const auto interruption = connect(&editor.document.jobs(), &JobQueue::changed, this, [&] {
            if (!editor.scene().hasChildren(Id::None))
                editor.document.apply("Add", {boxAt(editor.scene().nextId(), "Mine", {})});
        });
        link.carryOut(
            editsFrame(R"({"add": {"id": "a", "type": "instances", "mesh": "quad", "matrices": 0}})", "", {matrices}));
        disconnect(interruption);
        QCOMPARE(editor.scene().all(Kind::Mesh).size(), 2500);
        QCOMPARE(editor.named("Mine").kind, Kind::Box);
        QCOMPARE(editor.document.history().count(), 2);
    }

    void aBrokenLinkLeavesTheSceneAndResynchronises() {
        ListeningEditor editor;
        Linked first;
        first.carryOut(boat);
        editor.document.apply("Raise", {setTo(editor.named("Sail").id, keys::node::position, {0, 0, 1})});
        const Scene before = editor.scene();
        first.send(editsFrame(R"({"remove": {"id": "sail"}})").substr(0, 50));
        first.socket.disconnectFromServer();
        editor.awaitState("Link broken");
        QVERIFY(editor.find<QToolButton>("linkState").toolTip().contains("a message was cut off"));

        Linked second;
        second.carryOut(boat);
        editor.awaitState("Linked to Modeller");
        second.send(framed(R"({"type": "render"})"));
        QCOMPARE(second.await("error")["message"], R"(the editor takes no message of the type "render")");
        Linked third;
        QCOMPARE(second.await("bye")["message"], "a newer link from Modeller has taken over");
        third.send("not a frame at all");
        QCOMPARE(third.await("bye")["message"], "a message does not start with RSTG");
        QVERIFY(editor.scene() == before);

        Linked fourth;
        editor.document.replace(Scene(), {});
        QCOMPARE(fourth.await("bye")["message"], "the editor has opened another scene");
    }

    void theLinkCommandStartsAnEditorAndFindsItAgain() {
        const Editor forItsFolders;
        const Scratch scratch;
        const QString socket = (scratch / "private/link").c_str();
        QVERIFY(runLink({"--socket", socket, "--no-start"}).messages.contains("no editor listens here"));
        const Outcome failed = runLink({"--socket", socket, "missing.raystage"});
        QVERIFY2(failed.code == 1 && failed.messages.contains("missing.raystage"), qPrintable(failed.messages));

        const fs::path file = scratch.write("a.raystage", R"({"raystage": 1, "nodes": [{"type": "torus"}]})");
        QCOMPARE(runLink({"--socket", socket, file.c_str()}).output, socket + "\n");
        Linked link(socket.toStdString());
        const auto closer =
            qScopeGuard([editor = std::stoi(link.hello["process"].toStdString())] { kill(editor, SIGKILL); });
        QCOMPARE(runLink({"--socket", socket, "--no-start"}).output, socket + "\n");
        link.carryOut(boat);
        link.carryOut(framed(fmt::format(R"({{"type": "save", "id": 2, "path": "{}"}})", file.string())));
        const Scene saved = loadScene(file).scene;
        QCOMPARE(saved.all(Kind::Torus).size() + saved.all(Kind::Mesh).size(), 2);
    }

    void theAddonIsInstalledThroughBlender() {
        Editor editor;
        const auto restorer = qScopeGuard([path = qgetenv("PATH")] { qputenv("PATH", path); });
        qputenv("PATH", (editor.scratch / "a b").c_str());
        editor.trigger("tools.installAddon");
        editor.chooseFile(writeProgram(editor.scratch, "old", "echo '<b>too old'; exit 1"));
        QVERIFY(editor.answer(QMessageBox::Ok).endsWith("reported an error:\n\n<b>too old"));

        writeProgram(editor.scratch, "a b/blender", R"(printf '%s\n' "$@" > "$0.arguments"; echo Blender 3.4)");
        editor.trigger("tools.installAddon");
        editor.answer(QMessageBox::Open);
        editor.chooseFile(writeProgram(editor.scratch, "other", ""));
        QVERIFY(editor.answer(QMessageBox::Ok).contains("does not seem to be Blender"));

        editor.trigger("tools.installAddon");
        QVERIFY(editor.answer(QMessageBox::Ok).contains("a b/blender"));
        QVERIFY(editor.answer(QMessageBox::Ok).startsWith("The add-on is installed"));
        const fs::path program = fs::canonical(RAYSTAGE_PROGRAM);
        QCOMPARE(readFile(editor.scratch / "a b/blender.arguments"),
                 fmt::format("--background\n--python-exit-code\n1\n--python\n{0}/install.py\n--\n"
                             "{0}/raystage-blender.zip\n{1}\n",
                             (program.parent_path().parent_path() / "share/raystage/blender").string(),
                             program.string()));
    }
};

QTEST_MAIN(EditorBridgeTest)
#include "editor_bridge_test.moc"
