#include "gui/library/library.h"
#include "tests/gui/editor.h"

#include "gui/common/translations.h"
#include "gui/shell/menus.h"
#include "scenegraph/model/objects.h"
#include "tests/support/models.h"
#include "tests/support/scenes.h"

#include <QDockWidget>
#include <QLabel>
#include <QListWidget>
#include <QMenuBar>
#include <QPlainTextEdit>
#include <QToolButton>
#include <QTreeWidget>

using namespace raystage;

namespace {

/// A tetrahedron that floats 2 m up, a camera that looks away from it, and a blinding red lamp.
std::filesystem::path writeUntidyModel(const Scratch& scratch) {
    const std::array<glm::vec3, 4> corners{{{0, 2, 0}, {1, 2, 0}, {0, 2, 1}, {0, 3, 0}}};
    std::string bytes;
    for (const int corner : {0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2})
        bytes.append(reinterpret_cast<const char*>(&corners[corner]), sizeof(glm::vec3));
    scratch.write("untidy.bin", bytes);
    return scratch.write("untidy.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1, 2]}],
        "nodes": [{"mesh": 0}, {"name": "Stray", "camera": 0, "translation": [0, 0, -9]},
                  {"name": "Lamp", "translation": [2, 4, 2], "extensions": {"KHR_lights_punctual": {"light": 0}}}],
        "cameras": [{"type": "perspective", "perspective": {"yfov": 0.5, "znear": 0.1}}],
        "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point", "color": [1, 0, 0], "intensity": 1e6}]}},
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [0, 0.3, 0, 1], "metallicFactor": 0}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 12, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 144}], "buffers": [{"uri": "untidy.bin", "byteLength": 144}]})");
}

} // namespace

/// The start page, the layout, and what serves every part of the window.
class ShellTest : public QObject {
    Q_OBJECT

private slots:
    void aDroppedModelBecomesAPicture() {
        Editor editor;
        editor.load({});
        editor.window.showStartPage();
        QVERIFY(editor.shows("dropTarget"));
        Editor::dropFiles(editor.find<QWidget>("dropTarget"), {writeUntidyModel(editor.scratch)});
        editor.waitForJobs();
        QVERIFY(!editor.shows("dropTarget"));
        const Viewport& view = editor.viewport();
        QTRY_VERIFY(view.isUpToDate() && view.shown().frame->isFinal);

        const ViewFrame& frame = *view.shown().frame;
        QCOMPARE(frame.request.mode, Mode::Path);
        QVERIFY(frame.request.scene.render().get(keys::render::denoise));
        QVERIFY(editor.scene().world().get(keys::world::ground));
        COMPARE_NEAR(editor.scene().world().get(keys::world::groundHeight), 2, 1e-6);
        QVERIFY(activeCamera(editor.scene()) != &editor.named("Stray"));
        int green = 0;
        for (std::size_t at = 0; at < frame.rgba.size(); at += 4)
            green += frame.rgba[at + 1] > 40 && frame.rgba[at + 1] > 1.5 * frame.rgba[at];
        const double share = double(green) / (frame.width * frame.height);
        QVERIFY2(share > 0.03 && share < 0.6, qPrintable(QString::number(share)));
        QVERIFY(!isShown(editor.scene(), editor.named("Lamp").id));
        QCOMPARE(editor.document.history().count(), 1);
    }

    void examplesOpenUntitled() {
        Editor editor;
        for (const QString name : {"packshot", "brdfs", "cornell", "mirrors"}) {
            editor.window.showStartPage();
            QVERIFY(!editor.find<QToolButton>("example." + name).icon().pixmap(64).isNull());
            const Scene before = editor.scene();
            editor.click("example." + name);
            editor.waitForJobs();
            QVERIFY(editor.scene() != before && activeCamera(editor.scene()) && !editor.shows("startPage"));
            QVERIFY(editor.document.file().empty() && !editor.document.isModified());
        }
    }

    void recentFilesOutlastTheWindow() {
        const Scratch user, work;
        const auto recentMenuOf = [](const Editor& editor) {
            auto* menu = editor.window.findChild<QMenu*>("recentMenu");
            emit menu->aboutToShow();
            return menu->actions();
        };
        {
            Editor editor(&user);
            editor.load({});
            editor.importCrate();
            editor.trigger("file.save");
            editor.chooseFile(work / "r&d.raystage");
            editor.waitForJobs();
            QTRY_COMPARE(recentMenuOf(editor).front()->text(), "r&&d.raystage");
            QCOMPARE(recentMenuOf(editor)[1]->text(), "crate.fbx");
        }
        Editor editor(&user);
        editor.window.showStartPage();
        clickRow(editor.find<QTreeWidget>("recentFiles"), 1);
        VERIFY_CONTAINS(editor.answer(QMessageBox::Ok), "crate.fbx");
        clickRow(editor.find<QTreeWidget>("recentFiles"), 0);
        editor.waitForJobs();
        QCOMPARE(editor.document.file(), work / "r&d.raystage");
        recentMenuOf(editor).back()->trigger();
        QTRY_VERIFY(!recentMenuOf(editor).back()->isEnabled());
    }

    void theLayoutIsRememberedAndReset() {
        const Scratch user;
        const auto dock = [](const Editor& editor, const char* name) {
            return editor.window.findChild<QDockWidget*>(name);
        };
        {
            Editor editor(&user);
            editor.trigger("window.logDock");
            QTRY_COMPARE_GE(dock(editor, "logDock")->height(), 150);
            editor.trigger("window.propertiesDock");
            auto* floatButton = dock(editor, "outlinerDock")->findChild<QWidget*>("qt_dockwidget_floatbutton");
            QTest::mouseClick(floatButton, Qt::LeftButton);
            QTRY_COMPARE_LE(editor.window.minimumWidth(), 780);
            editor.window.resize(780, 600);
            QVERIFY(editor.window.close());
        }
        Editor editor(&user);
        QCOMPARE(editor.window.size(), QSize(780, 600));
        QVERIFY(editor.shows("logDock") && !editor.shows("propertiesDock"));
        QVERIFY(dock(editor, "outlinerDock")->isFloating());
        editor.trigger("window.resetLayout");
        QVERIFY(!editor.shows("logDock") && editor.shows("propertiesDock"));
        QVERIFY(!dock(editor, "outlinerDock")->isFloating());
        QVERIFY(editor.window.tabifiedDockWidgets(dock(editor, "viewportDock")).contains(dock(editor, "renderDock")));
        QVERIFY(!editor.viewport().isPaused());
    }

    void everyDockFitsASmallScreen() {
        Editor editor;
        editor.load({boxAt(Id{3}, "Cup", {})});
        editor.selectInOutliner("Cup");
        for (const QDockWidget* dock : editor.window.findChildren<QDockWidget*>())
            editor.showDock(dock->objectName());
        QCOMPARE_LE(editor.window.minimumSizeHint().width(), 1366);
        QCOMPARE_LE(editor.window.minimumSizeHint().height(), 700);
    }

    void menusAreNotEmptyAndShortcutsDoNotClash() {
        const Editor editor;
        QSet<QKeySequence> taken;
        for (const QAction* menu : editor.window.menuBar()->actions()) {
            QCOMPARE(menu->isVisible(), !menu->menu()->isEmpty());
            taken << QKeySequence::mnemonic(menu->text());
        }
        QSet<const QAction*> seen;
        for (const MenuCommand& command : commandsIn(editor.window)) {
            if (seen.contains(command.action) || command.action->shortcutContext() != Qt::WindowShortcut)
                continue;
            seen << command.action;
            for (const QKeySequence& keys : command.action->shortcuts()) {
                QVERIFY2(!taken.contains(keys), qPrintable(command.text + " " + keys.toString()));
                taken << keys;
            }
        }
    }

    void searchRunsACommand() {
        Editor editor;
        editor.load({boxAt(Id{3}, "Cup", {})});
        const auto search = [&](const QString& words) -> QTreeWidget& {
            QTest::keyClick(&editor.window, Qt::Key_F3);
            QTest::keyClicks(&editor.find<QWidget>("commandWords"), words);
            return editor.find<QTreeWidget>("commandList");
        };
        const auto press = [&](Qt::Key key) { QTest::keyClick(&editor.find<QWidget>("commandWords"), key); };
        QVERIFY(search("duplicate").topLevelItem(0)->isDisabled());
        press(Qt::Key_Return);
        press(Qt::Key_Escape);
        QVERIFY(!editor.shows("commandSearch") && !editor.document.isModified());

        editor.selectInOutliner("Cup");
        const QTreeWidget& list = search("obj DUP");
        press(Qt::Key_Down);
        QCOMPARE(list.currentItem()->text(0), "Duplicate Linked");
        QCOMPARE(list.currentItem()->text(1), "Object");
        QCOMPARE(list.currentItem()->text(2), "Alt+D");
        press(Qt::Key_Return);
        QTRY_COMPARE(editor.document.history().undoText(), "Duplicate Linked");
    }

    void helpListsShortcutsAndTheVersion() {
        Editor editor;
        editor.trigger("help.about");
        QVERIFY(editor.answer(QMessageBox::Ok).contains(QRegularExpression(R"(Raystage \d+\.\d+)")));
        editor.trigger("help.shortcuts");
        const auto rows = editor.find<QTreeWidget>("shortcutList").findItems("Ctrl+G", Qt::MatchExactly, 2);
        QCOMPARE(rows.size(), 1);
        QCOMPARE(rows.front()->text(0), "Group");
    }

    void theHistoryTravelsOnAClick() {
        Editor editor;
        editor.load({});
        std::vector<Scene> scenes{editor.scene()};
        for (const char* command : {"add.box", "object.duplicate", "object.group"}) {
            editor.trigger(command);
            editor.waitForJobs();
            scenes.push_back(editor.scene());
        }
        editor.trigger("window.historyDock");
        auto& list = editor.find<QListWidget>("history");
        QCOMPARE(list.item(3)->text(), "Group");
        for (const int row : {1, 3, 0, 2}) {
            clickRow(list, row);
            QVERIFY(editor.scene() == scenes[row]);
        }
        editor.trigger("edit.undo");
        QCOMPARE(list.currentRow(), 1);
        editor.trigger("edit.delete");
        QCOMPARE(list.count(), 3);
    }

    void theLogHoldsEveryKindOfMessage() {
        Editor editor;
        emit editor.document.announced("<b>news</b>");
        Editor::dropFiles(editor.window, {editor.scratch.write("bad.fbx", "nonsense")});
        editor.answer(QMessageBox::Ok);
        emit editor.document.warned(Warnings(300, "again"));
        editor.click("warnings");
        const auto& log = editor.find<QPlainTextEdit>("log");
        QTRY_COMPARE(log.toPlainText().count("Warning: again"), 300);
        VERIFY_CONTAINS(log.toPlainText(),
                        QRegularExpression(R"(^\d\d:\d\d:\d\d  <b>news</b>\n\d\d:\d\d:\d\d  Failed: .*bad\.fbx)"));
    }

    void aTranslationTakesEffect() {
        QObject owner;
        installTranslations(owner, TRANSLATIONS, QLocale(QLocale::Esperanto));
        Editor editor;
        QCOMPARE(editor.window.findChild<QAction*>("file.save")->text(), "&Konservi");
        editor.showTab("Mondo");
        QVERIFY(std::ranges::any_of(editor.window.findChildren<QLabel*>(),
                                    [](const QLabel* label) { return label->text() == "Medio"; }));
        QCOMPARE(std::ranges::count(Library::builtInPresets(), "Oro", &Preset::name), 1);
    }
};

QTEST_MAIN(ShellTest)
#include "shell_test.moc"
