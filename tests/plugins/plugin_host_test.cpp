#include "plugins/host/catalog.h"
#include "plugins/host/runs.h"
#include "scenegraph/io/files.h"
#include "scenegraph/model/objects.h"
#include "tests/plugins/imported.h"
#include "tests/support/checks.h"
#include "tests/support/scratch.h"

#include <QTest>

#include <sys/prctl.h>
#include <sys/wait.h>

#include <csignal>
#include <future>

namespace raystage {
namespace fs = std::filesystem;
namespace {

const std::string oneTriangle = R"([{"add": {"id": 3, "type": "mesh", "mesh": "triangle"}}])";

std::string manifestOf(const std::string& library, int version = 1) {
    return fmt::format(R"({{"api": {}, "library": "{}", "extensions": [".stand"]}})", version, library);
}

LoadedInput importWith(const fs::path& folder, const fs::path& file, const std::stop_token& stop = {}) {
    return runImporter(PluginCatalog({folder}).forFile(file, PluginKind::Importer), {}, file, stop);
}

} // namespace

class PluginHostTest : public QObject {
    Q_OBJECT

private slots:
    void buildsTheSceneThatAPluginDescribes() {
        const Scratch scratch;
        scratch.write("wood.png", "picture");
        scratch.write("spare.png", "picture");
        const LoadedInput loaded = importWith(STAND_INS, scratch.write("a b.STAND", R"(behave
            [{"add": {"id": 3, "type": "material", "base_color_map": "linked", "normal_map": "carried"}},
             {"add": {"id": 4, "type": "group", "matrix": [0,3,0,0, -3,0,0,0, 0,0,3,0, 5,6,7,1]}},
             {"add": {"id": 5, "type": "mesh", "mesh": "triangle", "materials": [3]}},
             {"set": {"id": 5, "name": "Sail", "parent": 4}},
             {"set": {"id": 2, "environment": "none"}},
             {"set": {"id": 1, "samples": 7}}])"));
        const Scene& scene = loaded.scene;
        QCOMPARE(scene.at(Id{5}).name(), "Sail");
        QCOMPARE(scene.at(Id{5}).get(keys::shape::materials), std::vector{Id{3}});
        QCOMPARE(scene.at(Id{4}).get(keys::node::rotation), glm::dvec3(0, 0, 90));
        QCOMPARE(areaOf(visibleNodes(scene, Family::Shape)), 9.0);
        QCOMPARE(boundsOf(visibleNodes(scene, Family::Shape)).max.y, 12.0);
        QCOMPARE(scene.render().get(keys::render::samples), 7);
        QVERIFY(scene.world().given(keys::world::environment));
        const Entity& material = scene.at(Id{3});
        QCOMPARE(material.get(keys::material::baseColorMap.image), ImageSource::linked(scratch / "wood.png"));
        QCOMPARE(*material.get(keys::material::normalMap.image).bytes(), std::string("a\0b", 3));
        QCOMPARE(std::ranges::count(reportOf(loaded).foundTextures, (scratch / "spare.png").string()), 1);
        QCOMPARE(loaded.warnings, Warnings{"caf\uFFFD"});
        QCOMPARE(PluginCatalog({STAND_INS}).extensions(PluginKind::Importer), std::vector<std::string>{".stand"});
    }

    void explainsAPluginThatGoesWrong_data() {
        QTest::addColumn<std::string>("script");
        QTest::addColumn<QString>("cause");
        const auto order = [](const char* what, const char* cause) {
            QTest::newRow(what) << what + ("\n" + oneTriangle) << cause;
        };
        order("crash", "the importer crashed (Segmentation fault)");
        order("get killed", "not enough memory");
        order("run out of memory", "not enough memory");
        order("quit", "quit before it had finished");
        order("fail", "line 3 is wrong");
        order("garble", "cannot be understood");
        order("bad index", "a triangle uses a vertex that its mesh does not have");
        order("bad uv", "not a finite number");
        const auto edits = [](const char* json, const char* cause) {
            QTest::newRow(cause) << std::string("behave\n") + json << cause;
        };
        edits("[]", "no geometry");
        edits("[{", "not valid JSON");
        edits(R"([{"rename": {"id": 1}}])", "an edit must be");
        edits(R"([{"remove": {"id": 1}}])", "settings cannot be removed");
        edits(R"([{"add": {"id": 1, "type": "box"}}])", "the ID 1 is not free");
        edits(R"([{"add": {"id": -3, "type": "box"}}])", "-3 is not an ID");
        edits(R"([{"add": {"id": 3, "type": "box", "parent": 9}}])", "nothing with the ID 9");
        edits(R"([{"add": {"id": 3, "type": "box", "matrix": [1]}}])", "matrix must be 16");
        edits(R"([{"add": {"id": 3, "type": "mesh", "mesh": "ball"}}])", "no mesh called \"ball\"");
        edits(R"([{"add": {"id": 3, "type": "material", "roughness": 2}}])", "roughness must be a number from 0 to 1");
    }

    void explainsAPluginThatGoesWrong() {
        QFETCH(std::string, script);
        QFETCH(QString, cause);
        const Scratch scratch;
        const fs::path file = scratch.write("model.stand", script);
        const QString message = errorOf([&] { importWith(STAND_INS, file); });
        QVERIFY2(message.startsWith(file.c_str() + QString(": ")) && message.contains(cause), qPrintable(message));
        QCOMPARE(waitpid(-1, nullptr, WNOHANG), -1); // no child is left behind
    }

    void explainsAPluginThatCannotBeUsed_data() {
        QTest::addColumn<std::string>("manifest");
        QTest::addColumn<QString>("cause");
        QTest::newRow("no manifest") << std::string() << "plugin.json: cannot be read";
        QTest::newRow("corrupt manifest") << std::string("{\"api\"") << "plugin.json: not valid JSON";
        QTest::newRow("no extensions") << std::string(R"({"api": 1, "library": "a.so"})") << "\"extensions\" must be";
        QTest::newRow("later manifest") << manifestOf("text.so", 2)
                                        << "for plugin interface 2, and this Raystage has 1";
        QTest::newRow("no library") << manifestOf("gone.so") << "gone.so: cannot be read";
        QTest::newRow("corrupt library") << manifestOf("text.so") << "text.so cannot be loaded";
        QTest::newRow("other library") << manifestOf(NOT_A_PLUGIN) << "is not a Raystage plugin";
        QTest::newRow("later library") << manifestOf(FUTURE_PLUGIN) << "was built for plugin interface 2";
    }

    void explainsAPluginThatCannotBeUsed() {
        QFETCH(std::string, manifest);
        QFETCH(QString, cause);
        const Scratch scratch;
        scratch.write("plugins/broken/text.so", "not a library");
        if (!manifest.empty())
            scratch.write("plugins/broken/plugin.json", manifest);
        const fs::path file = scratch.write("model.stand", "behave\n" + oneTriangle);
        const QString message = errorOf([&] { importWith(scratch / "plugins", file); });
        QVERIFY2(message.startsWith(file.c_str()) && message.contains(cause), qPrintable(message));
    }

    void oneBrokenPluginLeavesTheOthersWorking() {
        const Scratch scratch;
        const fs::path file = scratch.write("model.stand", "behave\n" + oneTriangle);
        QVERIFY(errorOf([&] { importWith(scratch / "plugins", file); }).contains("there are no plugins in"));
        scratch.write("plugins/broken/plugin.json", "{");
        fs::create_directory_symlink(STAND_INS "/stand-in", scratch / "plugins/good");
        QCOMPARE(importWith(scratch / "plugins", file).scene.all(Kind::Mesh).size(), 1u);
    }

    void aStopEndsAHangingImporter() {
        const Scratch scratch;
        const fs::path file = scratch.write("model.stand", "hang\n" + oneTriangle);
        std::stop_source stop;
        auto result = std::async(std::launch::async, [&] { return importWith(STAND_INS, file, stop.get_token()); });
        const bool started = QTest::qWaitFor([&] { return fs::exists(scratch / "model.stand.pid"); });
        stop.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, result.get());
        QVERIFY(started);
        QCOMPARE(kill(std::stoi(readFile(scratch / "model.stand.pid")), 0), -1);
    }

    void anImporterDiesWithItsProgram() {
        const Scratch scratch;
        const fs::path file = scratch.write("model.stand", "hang\n" + oneTriangle);
        QCOMPARE(prctl(PR_SET_CHILD_SUBREAPER, 1), 0); // so that the orphan comes to us
        const pid_t program = fork();
        QCOMPARE_GE(program, 0);
        if (program == 0) {
            errorOf([&] { importWith(STAND_INS, file); });
            _exit(1);
        }
        const bool started = QTest::qWaitFor([&] { return fs::exists(scratch / "model.stand.pid"); });
        kill(program, SIGKILL);
        waitpid(program, nullptr, 0);
        QVERIFY(started);
        const pid_t importer = std::stoi(readFile(scratch / "model.stand.pid"));
        QVERIFY(QTest::qWaitFor([&] { return waitpid(importer, nullptr, WNOHANG) == importer; }));
    }
};

} // namespace raystage

QTEST_GUILESS_MAIN(raystage::PluginHostTest)
#include "plugin_host_test.moc"
