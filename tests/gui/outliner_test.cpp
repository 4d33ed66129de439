#include "tests/gui/editor.h"

#include "gui/outliner/outliner.h"
#include "scenegraph/model/objects.h"
#include "scenegraph/model/transform.h"
#include "tests/support/models.h"
#include "tests/support/scenes.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QContextMenuEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QSignalSpy>

using namespace raystage;

namespace {

constexpr Id shelf{3}, cup{4}, tiles{5}, lamp{6}, red{7}, blue{8}, ghost{9};

/// Three triangles in a row: red and blue ones that touch, through repeated vertices, and a blue one apart.
Mesh threeTiles() {
    return Mesh(
        {.positions =
             {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 0, 0}, {2, 0, 0}, {1, 1, 0}, {5, 0, 0}, {6, 0, 0}, {5, 1, 0}},
         .uvs = {{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}, {5, 0}, {6, 0}, {7, 0}, {8, 0}},
         .triangles = {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}},
         .slotEnds = {1, 3}});
}

Edits room() {
    return {Add{Entity(Kind::Group, shelf)
                    .set(keys::name, "Shelf")
                    .set(keys::node::position, {1, 2, 3})
                    .set(keys::node::rotation, {0, 0, 90})
                    .set(keys::node::scale, {2, 2, 2})},
            boxAt(cup, "Cup", {1, 0, 0}, shelf),
            Add{Entity(Kind::Mesh, tiles)
                    .set(keys::name, "Tiles")
                    .set(keys::origin, "their tiles")
                    .set(keys::node::position, {0, 0, 1})
                    .set(keys::shape::mesh, threeTiles())},
            Add{Entity(Kind::PointLight, lamp).set(keys::name, "Lamp")},
            Add{Entity(Kind::Material, red).set(keys::name, "Red").set(keys::origin, "their red")},
            Add{Entity(Kind::Material, blue).set(keys::name, "Blue")},
            boxAt(ghost, "Ghost", {}),
            setTo(ghost, keys::node::visible, false),
            setTo(cup, keys::shape::materials, {red}),
            setTo(tiles, keys::shape::materials, {red, blue})};
}

/// Its outliner's model is checked at every change.
struct Room : Editor {
    Outliner& outliner = find<Outliner>();
    OutlinerModel& model = *outliner.findChild<OutlinerModel*>();
    QAbstractItemModelTester tester{&model, QAbstractItemModelTester::FailureReportingMode::Fatal};

    explicit Room(const Edits& edits = room(), const Scratch* state = nullptr) : Editor(state) { load(edits); }

    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        QTest::keyClick(&outliner, key, modifiers);
        waitForJobs();
    }

    const Entity& selected() const {
        QCOMPARE(document.selection().size(), 1);
        QVERIFY(outliner.selectionModel()->isSelected(model.indexOf(document.selection().front())));
        return scene().at(document.selection().front());
    }

    void verifyOneStepBackTo(const Scene& before) {
        const Scene after = scene();
        press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(scene() == before);
        press(Qt::Key_Y, Qt::ControlModifier);
        QVERIFY(scene() == after);
    }
};

void verifySamePlace(const glm::dmat4& one, const glm::dmat4& other) {
    for (int column = 0; column < 4; ++column)
        QCOMPARE_LT(distance(one[column], other[column]), 1e-9);
}

} // namespace

/// Finding, rearranging, copying and hiding objects.
class OutlinerTest : public QObject {
    Q_OBJECT

private slots:
    void groupsAndUngroupsInPlace() {
        Room editor;
        const Scene before = editor.scene();
        editor.selectInOutliner("Cup");
        editor.selectInOutliner("Tiles", Qt::ControlModifier);
        editor.press(Qt::Key_G, Qt::ControlModifier);
        const Id group = editor.selected().id;
        QCOMPARE(editor.scene().childrenOf(group), (std::vector{cup, tiles}));
        QCOMPARE_LT(distance(editor.selected().get(keys::node::position), glm::dvec3(0.5, 2, 2)), 1e-9);
        verifySamePlace(worldMatrix(editor.scene(), cup), worldMatrix(before, cup));
        editor.verifyOneStepBackTo(before);

        editor.press(Qt::Key_H);
        editor.press(Qt::Key_G, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(!editor.scene().find(group));
        QCOMPARE(editor.document.selection(), (std::vector{cup, tiles}));
        QVERIFY(!isShown(editor.scene(), cup));
        verifySamePlace(worldMatrix(editor.scene(), cup), worldMatrix(before, cup));
    }

    void aDuplicateHasItsOwnMaterialsUnlessItIsLinked() {
        Room editor;
        const Scene before = editor.scene();
        editor.selectInOutliner("Tiles");
        editor.press(Qt::Key_D, Qt::ShiftModifier);
        QCOMPARE(editor.selected().name(), "Tiles 2");
        QCOMPARE(editor.selected().get(keys::shape::materials),
                 (std::vector{editor.named("Red 2").id, editor.named("Blue 2").id}));
        QVERIFY(!editor.selected().given(keys::origin) && !editor.named("Red 2").given(keys::origin));
        editor.verifyOneStepBackTo(before);

        editor.press(Qt::Key_D, Qt::AltModifier);
        QCOMPARE(editor.selected().name(), "Tiles 3");
        QCOMPARE(editor.scene().all(Kind::Material).size(), 4);
        QCOMPARE(&*editor.selected().get(keys::shape::mesh), &*before.at(tiles).get(keys::shape::mesh));

        editor.selectInOutliner("Shelf");
        editor.selectInOutliner("Cup", Qt::ControlModifier);
        editor.press(Qt::Key_D, Qt::AltModifier);
        QCOMPARE(editor.scene().childrenOf(editor.selected().id), std::vector{editor.named("Cup 2").id});
        QCOMPARE(editor.named("Cup 2").get(keys::shape::materials), std::vector{red});
    }

    void aDuplicatedModelFollowsItsFileToo() {
        Room editor(Edits{});
        editor.importCrate();
        editor.trigger("view.solid");
        editor.selectInOutliner("crate");
        editor.press(Qt::Key_D, Qt::ShiftModifier);
        const Scene before = editor.scene();
        editor.scratch.write(
            "crate.fbx",
            FbxText().model(10, "Crate", "Mesh", 0).box(11, 10, 300, 300, 300).material(12, "Paint", 10).text());
        for (const char* crate : {"Crate", "Crate 2"})
            QTRY_VERIFY(editor.named(crate).get(keys::shape::mesh) != named(before, crate).get(keys::shape::mesh));
        QCOMPARE(editor.scene().all().size(), before.all().size());
        QCOMPARE(editor.named("Crate 2").parent, editor.named("crate 2").id);
        QCOMPARE(editor.named("Crate").parent, editor.named("crate").id);
    }

    void splitsByMaterialAndByLooseParts() {
        Room editor;
        QVERIFY(editor.document.apply("Reparent", Edits{Reparent{lamp, tiles}}));
        const Scene before = editor.scene();
        editor.selectInOutliner("Tiles");
        editor.trigger("object.splitByMaterial");
        editor.waitForJobs();
        const Entity blueTiles = editor.named("Tiles Blue");
        QCOMPARE(editor.document.selection(), (std::vector{editor.named("Tiles Red").id, blueTiles.id}));
        QCOMPARE(blueTiles.get(keys::shape::materials), std::vector{blue});
        QCOMPARE(blueTiles.get(keys::shape::mesh)->positions.size(), 6);
        QCOMPARE(blueTiles.get(keys::shape::mesh)->uvs.front(), glm::vec2(3, 0));
        verifySamePlace(worldMatrix(editor.scene(), blueTiles.id), worldMatrix(before, tiles));
        verifySamePlace(worldMatrix(editor.scene(), lamp), worldMatrix(before, lamp));
        editor.verifyOneStepBackTo(before);

        editor.trigger("edit.undo");
        editor.trigger("object.splitLoose");
        editor.waitForJobs();
        QCOMPARE(editor.document.selection().size(), 2);
        QCOMPARE(editor.named("Tiles 2").get(keys::shape::materials), (std::vector{red, blue}));
        QCOMPARE(editor.named("Tiles 2").get(keys::shape::mesh)->slotEnds, (std::vector{1u, 2u}));
        QCOMPARE(editor.named("Tiles 3").get(keys::shape::materials), std::vector{blue});

        const QSignalSpy news(&editor.document, &Document::announced);
        editor.trigger("object.splitLoose");
        editor.waitForJobs();
        QCOMPARE(news.size(), 1);
        QCOMPARE(editor.document.history().count(), 2);
    }

    void isolationEndsAsItBegan() {
        Room editor;
        const Scene before = editor.scene();
        const auto shown = [&] {
            std::vector nodes{cup, tiles, lamp, ghost};
            std::erase_if(nodes, [&](Id id) { return !isShown(editor.scene(), id); });
            return nodes;
        };
        editor.selectInOutliner("Cup");
        editor.press(Qt::Key_Slash);
        QCOMPARE(shown(), (std::vector{cup, lamp}));
        editor.verifyOneStepBackTo(before);
        QVERIFY(editor.window.findChild<QAction*>("object.isolate")->isChecked());
        editor.press(Qt::Key_Slash);
        QVERIFY(editor.scene() == before);

        editor.selectInOutliner("Tiles");
        editor.press(Qt::Key_H, Qt::ShiftModifier);
        QCOMPARE(shown(), (std::vector{tiles, lamp}));
        editor.press(Qt::Key_H);
        QCOMPARE(shown(), std::vector{lamp});
        editor.press(Qt::Key_H, Qt::AltModifier);
        QCOMPARE(shown(), (std::vector{cup, tiles, lamp, ghost}));
    }

    void pastesIntoAnotherWindow_data() {
        QTest::addColumn<int>("imageBytes");
        QTest::newRow("on the clipboard") << 100;
        QTest::newRow("through the cache") << 3'000'000;
    }

    void pastesIntoAnotherWindow() {
        QFETCH(const int, imageBytes);
        const Scratch user;
        const ImageSource image = ImageSource::embedded(std::string(imageBytes, 'x'), "png");
        Scene original;
        {
            Room first(room(), &user);
            QVERIFY(first.document.apply("Map", Edits{setTo(blue, keys::material::bumpMap.image, image)}));
            original = first.scene();
            first.selectInOutliner("Cup");
            first.selectInOutliner("Tiles", Qt::ControlModifier);
            first.press(Qt::Key_C, Qt::ControlModifier);
        }
        const QMimeData* data = QGuiApplication::clipboard()->mimeData();
        QCOMPARE_LT(data->data(data->formats().front()).size(), 10'000);

        Room second(Edits{boxAt(Id{3}, "Cup", {})}, &user);
        const Scene before = second.scene();
        second.press(Qt::Key_V, Qt::ControlModifier);
        const Entity pasted = second.named("Tiles");
        QCOMPARE(second.document.selection(), (std::vector{second.named("Cup 2").id, pasted.id}));
        verifySamePlace(worldMatrix(second.scene(), second.named("Cup 2").id), worldMatrix(original, cup));
        QVERIFY(pasted.get(keys::shape::mesh) == threeTiles() && !pasted.given(keys::origin));
        QCOMPARE(pasted.get(keys::shape::materials), (std::vector{second.named("Red").id, second.named("Blue").id}));
        QVERIFY(*second.named("Blue").get(keys::material::bumpMap.image).bytes() == *image.bytes());
        second.verifyOneStepBackTo(before);

        second.press(Qt::Key_X, Qt::ControlModifier);
        QVERIFY(second.scene().all(Kind::Mesh).empty());
        second.press(Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(second.scene().all(Kind::Mesh).size(), 1);
        QCOMPARE(second.scene().all(Kind::Material).size(), 2);
    }

    void aBadClipboardChangesNothing() {
        Room editor;
        editor.selectInOutliner("Tiles");
        editor.press(Qt::Key_C, Qt::ControlModifier);
        const QMimeData* whole = QGuiApplication::clipboard()->mimeData();
        auto* cut = new QMimeData;
        cut->setData(whole->formats().front(), whole->data(whole->formats().front()).chopped(10));
        QGuiApplication::clipboard()->setMimeData(cut);
        editor.press(Qt::Key_V, Qt::ControlModifier);
        VERIFY_CONTAINS(editor.answer(QMessageBox::Ok), "clipboard: it is damaged");
        QGuiApplication::clipboard()->setText("a shopping list");
        editor.trigger("edit.paste");
        editor.waitForJobs();
        QVERIFY(!editor.document.isModified());
    }

    void searchesAndFollowsEdits() {
        Room editor;
        editor.press(Qt::Key_F, Qt::ControlModifier);
        auto& search = editor.find<QLineEdit>("outlinerSearch");
        QVERIFY(search.hasFocus());
        QTest::keyClicks(&search, "cUP");
        QTRY_VERIFY(editor.model.rowCount({}) == 1);
        QVERIFY(editor.outliner.visualRect(editor.model.indexOf(cup)).isValid());
        QTest::keyClick(&search, Qt::Key_Return);
        editor.waitForJobs();
        QCOMPARE(editor.selected().id, cup);

        editor.press(Qt::Key_D, Qt::ShiftModifier);
        QTRY_COMPARE(editor.find<QLabel>("outlinerMatches").text(), "2 found");
        QCOMPARE(editor.selected().name(), "Cup 2");

        editor.type("outlinerSearch", "light");
        editor.waitForJobs();
        QCOMPARE(editor.document.selection(), std::vector{lamp});
        QTest::keyClick(&search, Qt::Key_Escape);
        QCOMPARE(editor.model.rowCount({}), 4);
        QVERIFY(!editor.outliner.isExpanded(editor.model.indexOf(shelf)));
        QCOMPARE(editor.selected().id, lamp);
    }

    void theContextMenuActsOnTheRowUnderIt() {
        Room editor;
        QWidget* rows = editor.outliner.viewport();
        const QPoint at = editor.outliner.visualRect(editor.model.indexOf(tiles)).center();
        QTest::mouseClick(rows, Qt::RightButton, {}, at);
        QContextMenuEvent event(QContextMenuEvent::Mouse, at, rows->mapToGlobal(at));
        QTimer::singleShot(0, &editor.window, [&] {
            if (auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget()))
                QTest::mouseClick(menu, Qt::LeftButton, {},
                                  menu->actionGeometry(editor.window.findChild<QAction*>("object.hide")).center());
        });
        QCoreApplication::sendEvent(rows, &event);
        QVERIFY(!isShown(editor.scene(), tiles));
    }

    void aLongListChangesInFewSteps() {
        constexpr unsigned count = 20'000;
        Editor editor;
        Edits nodes;
        for (unsigned number = 0; number < count; ++number)
            nodes.emplace_back(Add{Entity(Kind::Group, Id{3} + number).set(keys::name, std::to_string(number))});
        editor.load(nodes);
        auto& outliner = editor.find<Outliner>();
        const auto& model = *outliner.findChild<OutlinerModel*>();
        QTRY_VERIFY(!model.isListing());
        const QSignalSpy moves(&model, &OutlinerModel::rowsMoved), resets(&model, &OutlinerModel::modelReset);
        editor.selectInOutliner("19990");
        QTest::keyClick(&outliner, Qt::Key_G, Qt::ControlModifier);
        editor.waitForJobs();
        QCOMPARE(moves.size(), 1);
        QCOMPARE(resets.size(), 0);

        QTest::keyClick(&outliner, Qt::Key_A);
        QCOMPARE(outliner.selectionModel()->selection().size(), 2);
        QTest::keyClick(&outliner, Qt::Key_G, Qt::ControlModifier);
        editor.waitForJobs();
        QTRY_COMPARE(model.rowCount({}), 1);
        QCOMPARE(model.rowCount(model.index(0, 0, {})), count);
        QCOMPARE(moves.size(), 1);

        QTest::keyClicks(&editor.find<QLineEdit>("outlinerSearch"), "1");
        QTRY_VERIFY(model.found());
        QCOMPARE(model.found()->count, 10'000 + 10'000 - 9 * 9 * 9 * 9);
        QCOMPARE(model.rowCount(model.index(0, 0, {})), 1000);
    }
};

QTEST_MAIN(OutlinerTest)
#include "outliner_test.moc"
