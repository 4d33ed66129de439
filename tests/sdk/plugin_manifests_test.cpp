#include "plugins/host/conversation.h"
#include "scenegraph/io/files.h"
#include "tests/sdk/trials.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch.h"

namespace raystage {
namespace {

std::string manifestWith(const std::string& entries, const std::string& library = EXAMPLE "/libspring.so") {
    return fmt::format(R"({{"api": 1, "library": "{}", {}}})", library, entries);
}

} // namespace

class PluginManifestsTest : public QObject {
    Q_OBJECT

private slots:
    void saysWhyAPluginCannotBeUsed_data() {
        QTest::addColumn<std::string>("manifest");
        QTest::addColumn<QString>("cause");
        const auto row = [](const std::string& manifest, const char* cause) {
            QTest::newRow(cause) << manifest << cause;
        };
        row("[1]", "no \"api\" version");
        row(R"({"api": 7})", "for plugin interface 7");
        row(R"({"api": 1, "library": 3})", "\"library\" must be text");
        row(std::string(2 << 20, ' '), "the limit is");
        row(manifestWith(R"("kind": "generator")", "gone.so"), "gone.so: cannot be read");
        row(manifestWith(R"("kind": "generator")", "text.so"), "text.so cannot be loaded");
        row(manifestWith(R"("kind": "generator")", "cut.so"), "cut.so");
        row(manifestWith(R"("kind": "filter")"), "has no entry point raystage_filter");
        row(manifestWith(R"("kind": "shader")"), "\"kind\" must be one of importer, exporter");
        row(manifestWith(R"("kind": "generator", "id": "A b")"), "\"id\" must start with");
        row(manifestWith(R"("kind": "generator", "name": "")"), "\"name\" must not be empty");
        row(manifestWith(R"("kind": "generator", "id": "box")"), "the ID \"box\" is already taken by");
        row(manifestWith(R"("kind": "exporter", "extensions": ["obj"])"), "\"extensions\" must be");
        row(manifestWith(R"("kind": "generator", "shape": "camera")"), "\"shape\" must name");
        row(manifestWith(R"("plugins": [])"), "\"plugins\" must be a list");
        row(manifestWith(R"("plugins": [{"id": "a", "kind": "filter"}, 4])"), "plugin 2: \"id\" must");
        row(manifestWith(R"("kind": "filter", "options": {})"), "\"options\" must be a list");
        const auto option = [&](const char* rest, const char* cause) {
            row(manifestWith(fmt::format(R"("kind": "generator", "options": [{{"key": "a", {}}}])", rest)), cause);
        };
        option(R"("type": "mesh")", R"(the option "a": "type" must be one of)");
        option(R"("type": "number")", "it has no \"default\"");
        option(R"("type": "number", "default": 3, "maximum": 2, "minimum": 0)", "a must be a number from 0 to 2");
        option(R"("type": "number", "default": 3, "maximum": "2")", "\"maximum\" must be a number");
        option(R"("type": "number", "default": 3, "maximum": 2, "minimum": 4)", "is above");
        option(R"("type": "integer", "default": 0.5)", "a whole number");
        option(R"("type": "choice", "default": "", "choices": [""])", "\"choices\" must be");
        option(R"("type": "choice", "default": "c", "choices": ["a", "b"])", "one of a, b");
        option(R"("type": "toggle", "default": true, "when": {"a": true})", "one earlier option");
        option(R"("type": "toggle", "default": true}, {"key": "a")", "declared twice");
    }

    void saysWhyAPluginCannotBeUsed() {
        QFETCH(std::string, manifest);
        QFETCH(QString, cause);
        const Scratch scratch;
        scratch.write("broken/plugin.json", manifest);
        scratch.write("broken/text.so", "not a library");
        scratch.write("broken/cut.so", readFile(EXAMPLE "/libspring.so").substr(0, 2000));
        const PluginCatalog catalog({pluginFolders().front(), scratch.path()});
        const QString problem = problemOf(catalog.all().back()).c_str();
        VERIFY_CONTAINS(problem, cause);
        QVERIFY2(problem.contains(scratch.path().c_str()) || problem.contains(EXAMPLE), qPrintable(problem));
        const Plugin& box = catalog.withId("box");
        QCOMPARE(runGenerator(box, defaultsOf(box)).node.kind, Kind::Box);
    }

    void aLibraryThatCrashesOrHangsAsItLoadsCostsAMessage() {
        const Plugin plugin = Chosen("trial-filter").plugin;
        QCOMPARE(problemOf(plugin), "");
        const auto tidy = qScopeGuard([] { qunsetenv("STAND_IN_ON_LOAD"); });
        qputenv("STAND_IN_ON_LOAD", "crash");
        VERIFY_CONTAINS(problemOf(plugin).c_str(), "libstand-in-plugin.so did not load: the filter crashed");
        qputenv("STAND_IN_ON_LOAD", "hang");
        VERIFY_CONTAINS(problemOf(plugin, {}, std::chrono::milliseconds(50)).c_str(), "does not respond");
    }

    void pluginsAreFoundInThreePlaces() {
        const Scratch scratch;
        scratch.write("data/raystage/plugins/mine/plugin.json", manifestWith(R"("kind": "generator")"));
        scratch.write("path/a/plugin.json", manifestWith(R"("kind": "generator", "id": "mine", "name": "Later")"));
        scratch.write("path/b/plugin.json", manifestWith(R"("kind": "generator", "id": "theirs")"));
        qputenv("XDG_DATA_HOME", (scratch / "data").c_str());
        qputenv("RAYSTAGE_PLUGIN_PATH",
                fmt::format("{0}/path::/no/such:{0}/path/b/:" EXAMPLE, scratch.path().string()));
        const PluginCatalog catalog;
        QCOMPARE(catalog.withId("bloom").kind, PluginKind::Filter);
        QCOMPARE(catalog.withId("mine").name, "Mine");
        QCOMPARE(catalog.withId("spring").version, "1.0");
        QCOMPARE(std::ranges::count(catalog.all(), "theirs", &Plugin::id), 1);
        QCOMPARE(std::ranges::count_if(catalog.all(), [](const Plugin& one) { return !one.problem.empty(); }), 1);
    }
};

} // namespace raystage

QTEST_GUILESS_MAIN(raystage::PluginManifestsTest)
#include "plugin_manifests_test.moc"
