#include "plugins/host/regeneration.h"
#include "render/cli/plugins/image_filters.h"
#include "scenegraph/io/files.h"
#include "scenegraph/model/objects.h"
#include "tests/sdk/trials.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <sys/wait.h>

#include <csignal>
#include <future>

namespace raystage {
namespace fs = std::filesystem;
namespace {

Scene rack() {
    return sceneFrom(R"("materials": [{"id": 3, "name": "Red"}],
        "nodes": [{"id": 4, "type": "group", "name": "Rack", "position": [1, 2, 3], "origin": "tie"},
                  {"id": 5, "type": "box", "name": "Box", "parent": 4, "position": [0, 0, 1], "materials": [3]}])");
}

void runAny(const Chosen& chosen, const Scratch& scratch, const std::stop_token& stop = {}) {
    // More than a pipe holds.
    std::vector pixels(std::size_t(512) * 512, glm::vec4(1));
    if (chosen.plugin.kind == PluginKind::Exporter)
        runExporter(chosen.plugin, chosen.options, rack(), scratch / "out/a.trial", stop);
    else if (chosen.plugin.kind == PluginKind::Generator)
        runGenerator(chosen.plugin, chosen.options, stop);
    else if (chosen.plugin.kind == PluginKind::Command)
        runCommand(chosen.plugin, chosen.options, rack(), {}, stop);
    else
        runFilter(chosen.plugin, chosen.options, 512, 512, pixels, stop);
}

Scene withFilters(const std::string& text) {
    return applyEdits(Scene(), {setTo(Id::Render, keys::render::imageFilters, text)}).scene;
}

} // namespace

class PluginKindsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { qputenv("RAYSTAGE_PLUGIN_PATH", TRIALS); }

    void aFaultCostsAMessage_data() {
        QTest::addColumn<QString>("kind");
        for (const char* kind : {"exporter", "generator", "command", "filter"})
            QTest::newRow(kind) << kind;
    }

    void aFaultCostsAMessage() {
        QFETCH(QString, kind);
        const Scratch scratch;
        const fs::path old = scratch.write("out/a.trial", "old");
        for (const auto& [order, cause] : {std::pair<std::string, QString>("crash", "the " + kind + " crashed"),
                                           {"quit", "quit before it had finished"},
                                           {"run out of memory", "not enough memory"},
                                           {"garble", "cannot be understood"},
                                           {"fail", "line 3 is wrong"}}) {
            const Chosen chosen("trial-" + kind.toStdString(), {"order=" + order});
            const QString message = errorOf([&] { runAny(chosen, scratch); });
            VERIFY_CONTAINS(message, cause);
            QVERIFY2(message.startsWith(kind == "exporter" ? QString(old.c_str()) : "Trial " + kind),
                     qPrintable(message));
        }
        QCOMPARE(readFile(old), "old");
        QCOMPARE(std::distance(fs::directory_iterator(scratch / "out"), {}), 1);
        QCOMPARE(waitpid(-1, nullptr, WNOHANG), -1); // no child is left behind
    }

    void aStopEndsAHang_data() { aFaultCostsAMessage_data(); }

    void aStopEndsAHang() {
        QFETCH(QString, kind);
        const Scratch scratch;
        scratch.write("out/a.trial", "old");
        const Chosen chosen("trial-" + kind.toStdString(), {"order=hang", "mark=" + (scratch / "it").string()});
        std::stop_source stop;
        auto result = std::async(std::launch::async, [&] { runAny(chosen, scratch, stop.get_token()); });
        const bool started = QTest::qWaitFor([&] { return fs::exists(scratch / "it.pid"); });
        stop.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, result.get());
        QVERIFY(started);
        QCOMPARE(kill(std::stoi(readFile(scratch / "it.pid")), 0), -1);
        QCOMPARE(std::distance(fs::directory_iterator(scratch / "out"), {}), 1);
    }

    void aPluginThatBreaksTheRulesIsRefused() {
        const Scratch scratch;
        scratch.write("out/a.trial", "old");
        const auto refusal = [&](const char* id, const char* option) {
            return errorOf([&] { runAny(Chosen(id, {option}), scratch); });
        };
        VERIFY_CONTAINS(refusal("trial-exporter", "order=write nothing"), "the exporter did not write it");
        VERIFY_CONTAINS(refusal("trial-generator", "order=add nothing"), "must add one mesh or one shape");
        VERIFY_CONTAINS(refusal("trial-filter", "order=give nan"), "not a finite number");
        VERIFY_CONTAINS(refusal("trial-command", "order=ask for more"), "has no option \"undeclared\"");
        VERIFY_CONTAINS(refusal("trial-command", R"(edits=[{"remove": {"id": 9}}])"), "nothing with the ID 9");
        VERIFY_CONTAINS(refusal("trial-command", R"(edits=[{"set": {"id": 4, "parent": 5}}])"), "inside itself");
    }

    void anExporterReadsTheSceneAndItsFilesAreSwappedIn() {
        const Scratch scratch;
        const fs::path real = scratch.write("real/b.trial", "old");
        fs::permissions(real, fs::perms::owner_read | fs::perms::owner_write);
        fs::create_symlink(real, scratch / "a.trial");
        const Chosen exporter("trial-exporter", {"mark=é"});
        runExporter(exporter.plugin, exporter.options, rack(), scratch / "a.trial", {}, {Id{5}});
        QVERIFY(fs::is_symlink(scratch / "a.trial"));
        QCOMPARE(fs::status(real).permissions(), fs::perms::owner_read | fs::perms::owner_write);
        QCOMPARE(readFile(scratch / "real/side/options.json"), R"({"order":"","mark":"é"})");

        const QJsonDocument scene = QJsonDocument::fromJson(QByteArray::fromStdString(readFile(real)));
        QCOMPARE(scene["selection"].toArray(), QJsonArray{5});
        QCOMPARE(scene["next_id"].toInt(), 6);
        QCOMPARE(scene["materials"][0]["name"].toString(), "Red");
        QCOMPARE(scene["defaults"]["box"]["size"].toArray(), QJsonArray({1, 1, 1}));
        QVERIFY(scene["nodes"][0]["origin"].isUndefined());
        QCOMPARE(scene["nodes"][1]["parent"].toInt(), 4);
        QCOMPARE(scene["nodes"][1]["world_matrix"].toArray(),
                 QJsonArray({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 2, 4, 1}));
    }

    void aCommandGivesEditsThatCanBeUndone() {
        const Chosen command("trial-command", {"mood=wild", "loud=true", "tint=0,0,0.5", R"(edits=[
            {"add": {"id": 6, "type": "sphere", "materials": [3]}}, {"set": {"id": 3, "roughness": 0.25}},
            {"remove": {"id": 4}}])"});
        const Scene before = rack();
        const CommandResult result = runCommand(command.plugin, command.options, before, {});
        QCOMPARE(result.warnings, Warnings{"wild 1 0.500000"});
        const Change change = applyEdits(before, result.edits);
        QCOMPARE(change.scene.childrenOf(Id::None), std::vector{Id{6}});
        QCOMPARE(change.scene.at(Id{3}).get(keys::material::roughness), 0.25);
        QVERIFY(applyEdits(change.scene, change.inverse).scene == before);
    }

    void aGeneratedMeshKeepsItsRecipeAndIsMadeAnewFromIt() {
        Edits edits;
        for (const auto& [id, size] : {std::pair(Id{6}, "size=2,3"), {Id{7}, "size=4,5"}}) {
            const Chosen generator("trial-generator", {size});
            Entity node = runGenerator(generator.plugin, generator.options).node;
            node.id = id;
            edits.emplace_back(Add{node});
        }
        const Scene scene = applyEdits(rack(), edits).scene;
        const Plugin generator = Chosen("trial-generator").plugin;
        const CommandResult again =
            regenerate(generator, parseOptionChanges(generator, {"mark=new"}), scene, {Id{5}, Id{6}, Id{7}});
        const Scene after = applyEdits(scene, again.edits).scene;
        QCOMPARE(after.differencesFrom(scene).size(), 2u);
        QCOMPARE(after.at(Id{7}).get(keys::shape::recipe),
                 R"({"plugin":"trial-generator","options":{"order":"","mark":"new","size":[4.0,5.0]}})");
        QCOMPARE(areaOf(visibleNodes(after, Family::Shape, Id{6})), 3.0);
        QCOMPARE(areaOf(visibleNodes(after, Family::Shape, Id{7})), 10.0);
    }

    void filtersRunInTheirOrderAndLeaveTheRestAlone() {
        const Picture picture{1, 1, {{2, 3, 4, 0.5}}, {{1, 1, 1}}, {{"depth", "Z", {7}}}};
        QCOMPARE(applyImageFilters(picture, Scene()).pixels, picture.pixels);
        const Picture filtered = applyImageFilters(picture, withFilters(R"([
            {"plugin": "trial-filter", "options": {"gain": 2}}, {"plugin": "trial-filter", "options": {"gain": 10}}])"));
        QCOMPARE(filtered.pixels[0], glm::vec4(51, 3, 4, 0.5));
        QCOMPARE(filtered.backdrop, picture.backdrop);
        QCOMPARE(filtered.passes[0].values, picture.passes[0].values);
    }

    void aFilterThatCannotRunIsAnErrorOrAWarning() {
        const Picture picture{1, 1, {{2, 3, 4, 1}}};
        for (const auto& [recipe, cause] :
             {std::pair(R"({"plugin": "gone"})", "the plugin \"gone\" is not installed"),
              {R"({"plugin": "../trials/libtrial.so"})", "is not installed"},
              {R"({"plugin": "box"})", "is no filter"},
              {R"({"plugin": "trial-filter", "options": {"gain": 11}})", "gain must be a number from 0 to 10"},
              {R"({"plugin": "trial-filter", "options": {"gian": 1}})", "has no option \"gian\""}}) {
            const Scene scene = withFilters(fmt::format(R"([{}, {{"plugin": "trial-filter"}}])", recipe));
            VERIFY_CONTAINS(errorOf([&] { checkImageFilters(scene); }), cause);
            VERIFY_CONTAINS(errorOf([&] { applyImageFilters(picture, scene); }), cause);
            Warnings warnings;
            QCOMPARE(applyImageFilters(picture, scene, {}, &warnings).pixels[0].r, 3);
            QCOMPARE(warnings.size(), 1u);
        }
        Warnings warnings;
        const Scene crashing = withFilters(R"([{"plugin": "trial-filter", "options": {"order": "crash"}}])");
        QCOMPARE(applyImageFilters(picture, crashing, {}, &warnings).pixels, picture.pixels);
        VERIFY_CONTAINS(warnings.at(0).c_str(), "crashed");
        for (const char* text : {"{", "{}", "[3]", R"([{"plugin": "bloom", "options": []}])"})
            VERIFY_CONTAINS(errorOf([&] { checkImageFilters(withFilters(text)); }), "image_filters: ");
    }
};

} // namespace raystage

QTEST_GUILESS_MAIN(raystage::PluginKindsTest)
#include "plugin_kinds_test.moc"
