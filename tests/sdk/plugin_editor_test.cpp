#include "gui/plugins/command_dialog.h"
#include "gui/plugins/generator_section.h"
#include "gui/plugins/manager.h"
#include "scenegraph/io/files.h"
#include "scenegraph/model/objects.h"
#include "tests/gui/editor.h"
#include "tests/support/scenes.h"

#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTreeWidget>

namespace raystage {
namespace {

void addAndShow(Editor& editor, const QString& generator) {
    editor.trigger("generate." + generator);
    editor.waitForJobs();
    editor.showTab("Plugins");
}

void waitForGenerator(Editor& editor) {
    QTRY_VERIFY(!editor.find<GeneratorSection>().isBusy());
}

void waitForCommand(Editor& editor) {
    QTRY_VERIFY(editor.find<QWidget>("acceptOptions").isEnabled());
}

std::vector<Recipe> filtersOf(const Editor& editor) {
    return parseRecipes(editor.scene().render().get(keys::render::imageFilters));
}

void addFilter(Editor& editor, const QString& id) {
    QMenu* menu = editor.find<QPushButton>("addFilter").menu();
    menu->popup({});
    QTest::mouseClick(menu, Qt::LeftButton, {},
                      menu->actionGeometry(menu->findChild<QAction*>("filter." + id)).center());
}

} // namespace

class PluginEditorTest : public QObject {
    Q_OBJECT

    Scratch installed_;

private slots:
    void initTestCase() {
        qputenv("RAYSTAGE_PLUGIN_PATH", TRIALS ":" + installed_.path().string());
        installed_.write("broken/plugin.json", R"({"api": 1, "library": "a.so", "kind": "filter"})");
        installed_.write("broken/a.so", "not a library");
        installed_.write("corrupt/plugin.json", "{");
    }

    void steppingAGeneratorsOptionIsOneUndoStep() {
        Editor editor;
        editor.load({});
        addAndShow(editor, "backdrop");
        const Scene before = editor.scene();
        const auto triangles = [&] { return triangleCountOf(visibleNodes(editor.scene(), Family::Shape)); };
        QCOMPARE(triangles(), 2u * (48 + 2));
        auto& segments = editor.find<QWidget>("option.segments");
        segments.setFocus();
        for (int press = 0; press < 6; ++press) {
            QTest::keyClick(&segments, Qt::Key_Up);
            if (press == 2)
                waitForGenerator(editor);
        }
        QTest::keyClick(&segments, Qt::Key_Return);
        waitForGenerator(editor);
        QCOMPARE(triangles(), 2u * (54 + 2));
        QCOMPARE(editor.document.history().count(), 2);

        // The second is typed before the first has arrived.
        editor.type("option.segments", "10");
        editor.type("option.width", "7");
        waitForGenerator(editor);
        const Bounds bounds = boundsOf(visibleNodes(editor.scene(), Family::Shape));
        QCOMPARE(bounds.max.x - bounds.min.x, 7.0);
        QCOMPARE(triangles(), 2u * (10 + 2));
        for (int step = 0; step < 3; ++step)
            editor.trigger("edit.undo");
        QVERIFY(editor.scene() == before);
        QTRY_VERIFY(editor.find<QWidget>("option.segments").property("text") == "48");
    }

    void aDragIsOneUndoStepAndEscapeTakesItBack() {
        Editor editor;
        editor.load({});
        addAndShow(editor, "backdrop");
        auto* text = editor.find<QWidget>("option.width").findChild<QLineEdit*>();
        for (const bool escapes : {false, true}) {
            const Scene before = editor.scene();
            QTest::mousePress(text, Qt::LeftButton, {}, {10, 8});
            for (const int x : {30, 50, 70}) {
                QTest::mouseMove(text, {x, 8});
                waitForGenerator(editor);
            }
            QVERIFY(editor.scene() != before);
            if (escapes)
                QTest::keyClick(text->parentWidget(), Qt::Key_Escape);
            QTest::mouseRelease(text, Qt::LeftButton, {}, {70, 8});
            waitForGenerator(editor);
            QCOMPARE(editor.scene() == before, escapes);
            QCOMPARE(editor.document.history().count(), 2);
        }
    }

    void aGeneratorThatCrashesOrHangsChangesNothing() {
        Editor editor;
        editor.load({});
        addAndShow(editor, "trial-generator");
        const Scene before = editor.scene();
        editor.type("option.order", "crash");
        VERIFY_CONTAINS(editor.find<QLabel>("generatorMessage").text(), "crashed");
        editor.type("option.order", "hang");
        editor.click("stopGenerating");
        waitForGenerator(editor);
        QVERIFY(editor.scene() == before);
        QTRY_VERIFY(editor.find<QWidget>("option.order").property("text") == "");
    }

    void whatAMissingPluginMadeIsKeptAndExplained() {
        Editor editor;
        editor.load({Add{Entity(Kind::Mesh, Id{3}).set(keys::shape::recipe, R"({"plugin": "gone"})")},
                     setTo(Id::Render, keys::render::imageFilters, R"([{"plugin": "lost", "options": {"a": 1}}])")});
        editor.showTab("Plugins");
        VERIFY_CONTAINS(editor.find<QLabel>("pluginProblem").text(), "\"lost\" is not installed");
        addFilter(editor, "bloom");
        QCOMPARE(filtersOf(editor).at(0), (Recipe{"lost", R"({"a":1})"}));
        editor.click("filter0.close");
        editor.document.select({Id{3}});
        VERIFY_CONTAINS(editor.find<QLabel>("pluginProblem").text(), "\"gone\" is not installed");
    }

    void filtersAreAddedTunedAndOrdered() {
        Editor editor;
        editor.load({});
        editor.showTab("Plugins");
        addFilter(editor, "bloom");
        editor.type("option.threshold", "2.5");
        addFilter(editor, "trial-filter");
        editor.click("filter1.up");
        QCOMPARE(filtersOf(editor).at(0).plugin, "trial-filter");
        VERIFY_CONTAINS(filtersOf(editor).at(1).options.c_str(), "\"threshold\":2.5");
        QCOMPARE(editor.document.history().count(), 4);
        editor.click("option.threshold.reset");
        VERIFY_CONTAINS(filtersOf(editor).at(1).options.c_str(), "\"threshold\":1.0");
        editor.click("filter1.close");
        editor.click("filter0.close");
        QVERIFY(!editor.scene().render().given(keys::render::imageFilters));
    }

    void aCommandIsTriedOutAndLeavesOneStep() {
        Editor editor;
        editor.load({boxAt(Id{3}, "Box", {})});
        const Scene before = editor.scene();
        const auto boxes = [&] { return editor.scene().all(Kind::Box).size(); };
        editor.trigger("command.array");
        QTRY_VERIFY(editor.find<QLabel>("pluginMessage").text().contains("select the objects"));
        editor.selectInOutliner("Box");
        waitForCommand(editor);
        QCOMPARE(boxes(), 5u);
        QVERIFY(!editor.shows("option.rows"));
        editor.choose("option.layout", "Grid");
        editor.type("option.rows", "1000"); // so many that they are applied on a worker
        waitForCommand(editor);
        QCOMPARE(boxes(), 3000u);
        editor.type("option.rows", "2");
        waitForCommand(editor);
        editor.click("acceptOptions");
        QCOMPARE(boxes(), 6u);
        QCOMPARE(editor.document.history().count(), 1);
        editor.trigger("edit.undo");
        QVERIFY(editor.scene() == before);

        editor.trigger("command.array");
        waitForCommand(editor);
        QCOMPARE(boxes(), 6u); // it remembers
        editor.click("rejectOptions");
        QVERIFY(editor.scene() == before);
    }

    void anotherEditKeepsWhatACommandDid() {
        Editor editor;
        editor.load({boxAt(Id{3}, "Box", {})});
        editor.selectInOutliner("Box");
        editor.trigger("command.array");
        waitForCommand(editor);
        editor.trigger("add.sphere");
        QVERIFY(!editor.shows("acceptOptions"));
        QCOMPARE(visibleNodes(editor.scene(), Family::Shape).size(), 6u);
    }

    void importersAndExportersAreAskedTheirOptions() {
        Editor editor;
        editor.load({});
        editor.trigger("import.trial-importer");
        editor.type("option.title", "Sail");
        editor.chooseFile(editor.scratch.write("a.trial", "behave\n"
                                                          R"([{"add": {"id": 3, "type": "box"}}])"));
        editor.waitForJobs();
        QCOMPARE(editor.named("Sail").kind, Kind::Box);
        editor.trigger("export.trial-exporter");
        editor.type("option.mark", "here");
        editor.chooseFile(editor.scratch / "b.trial");
        editor.waitForJobs();
        VERIFY_CONTAINS(readFile(editor.scratch / "b.trial").c_str(), "Sail");
        VERIFY_CONTAINS(readFile(editor.scratch / "side/options.json").c_str(), "here");
    }

    void theManagerSaysWhyAndFindsWhatIsNew() {
        Editor editor;
        editor.trigger("tools.plugins");
        auto& list = editor.find<QTreeWidget>("pluginList");
        const auto check = [&](const QString& name, const QString& status, const QString& detail) {
            QTRY_VERIFY(!editor.find<PluginManager>().isChecking());
            QTreeWidgetItem* item = list.findItems(name, Qt::MatchExactly).value(0);
            QVERIFY2(item, qPrintable(name));
            list.scrollToItem(item);
            QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(item).center());
            QCOMPARE(item->text(3), status);
            VERIFY_CONTAINS(editor.find<QPlainTextEdit>("pluginDetails").toPlainText(), detail);
        };
        check("Bloom", "Ready", "strength, threshold, size");
        check("Broken", "Cannot be used", "a.so cannot be loaded");
        check("corrupt", "Cannot be used", "not valid JSON");
        std::filesystem::create_directory_symlink(EXAMPLE, installed_ / "spring");
        editor.click("rescanPlugins");
        check("Spring", "Ready", "A coil");
        QTest::keyClick(&list, Qt::Key_Escape);
        addAndShow(editor, "spring");
        QCOMPARE(editor.named("Spring").kind, Kind::Mesh);
    }
};

} // namespace raystage

QTEST_MAIN(raystage::PluginEditorTest)
#include "plugin_editor_test.moc"
