#include "tests/gui/editor.h"

#include "gui/outliner/outliner.h"
#include "gui/properties/number_box.h"
#include "scenegraph/model/operations.h"
#include "scenegraph/model/transform.h"

#include <QAbstractItemModelTester>
#include <QColorDialog>
#include <QMenu>
#include <QMimeData>
#include <QPushButton>
#include <QSlider>
#include <QTextDocumentFragment>
#include <QToolButton>

#include <random>

using namespace raystage;

/// The outliner, the property editor and undo.
class EditingTest : public QObject {
    Q_OBJECT

    static constexpr Id table{3}, cup{4}, lamp{5}, paint{6};

    static Edits stillLife() {
        return {boxAt(table, "Table", {1, 0, 0}),
                setTo(table, keys::node::rotation, {0, 0, 90}),
                setTo(table, keys::node::scale, {2, 1, 1}),
                boxAt(cup, "Cup", {0.1234567890123, 2, 3}),
                Add{Entity(Kind::PointLight, lamp).set(keys::name, "Lamp")},
                Add{Entity(Kind::Material, paint)
                        .set(keys::name, "Paint")
                        .set(keys::material::roughness, 0.123456789)
                        .set(keys::material::baseColor, {0.1234, 0.5, 0.9})},
                setTo(cup, keys::shape::materials, {paint})};
    }

    static void verifyRows(const OutlinerModel& model, const Scene& scene, Id parent) {
        const std::vector<Id> children = scene.childrenOf(parent);
        QCOMPARE(model.rowCount(model.indexOf(parent)), children.size());
        for (int row = 0; row < std::ssize(children); ++row) {
            QCOMPARE(OutlinerModel::idOf(model.index(row, 0, model.indexOf(parent))), children[row]);
            verifyRows(model, scene, children[row]);
        }
    }

    /// Several additions, moves, removals and changes at once.
    static Edits randomEdits(Scene scene, std::mt19937& random) {
        Edits edits;
        for (int count = 0; count < 5; ++count) {
            const std::vector<const Entity*> nodes = scene.descendantsOf(Id::None);
            const auto any = [&] {
                return nodes.empty() || random() % 6 == 0 ? Id::None : nodes[random() % nodes.size()]->id;
            };
            const Id node = any(), parent = any();
            const auto choice = random() % 10;
            Edit edit = Add{Entity(Kind::Group, scene.nextId(), parent)};
            if (node != Id::None && choice == 0)
                edit = Remove{node};
            else if (node != Id::None && choice == 1)
                edit = setTo(node, keys::node::visible, false);
            else if (node != Id::None && choice < 7 && !scene.isInside(parent, node))
                edit = Reparent{node, parent};
            scene = applyEdits(scene, {edit}).scene;
            edits.push_back(edit);
        }
        return edits;
    }

private slots:
    void theModelFollowsAnyEdit() {
        Document document;
        OutlinerModel model(document, nullptr);
        const QAbstractItemModelTester tester(&model, QAbstractItemModelTester::FailureReportingMode::Fatal);
        std::seed_seq seed{1};
        std::mt19937 random(seed);
        for (int step = 0; step < 60; ++step) {
            QVERIFY(document.apply("Edit", randomEdits(document.scene(), random)));
            verifyRows(model, document.scene(), Id::None);
        }
        while (document.history().canUndo()) {
            document.history().undo();
            verifyRows(model, document.scene(), Id::None);
        }
        QCOMPARE(model.rowCount({}), 0);
    }

    void draggingReparentsInPlace() {
        Editor editor;
        editor.load(stillLife());
        auto& outliner = editor.find<Outliner>();
        const auto& model = *outliner.findChild<OutlinerModel*>();
        const auto drag = [&](Id node, QPoint to) {
            const std::unique_ptr<QMimeData> data(model.mimeData({model.indexOf(node)}));
            return Editor::drop(*outliner.viewport(), to, *data);
        };
        const auto rowOf = [&](Id node) { return outliner.visualRect(model.indexOf(node)).center(); };
        const glm::dmat4 before = worldMatrix(editor.scene(), cup);
        editor.selectInOutliner("Cup");

        QVERIFY(drag(cup, rowOf(table)));
        QCOMPARE(editor.scene().at(cup).parent, table);
        for (int column = 0; column < 4; ++column)
            QCOMPARE_LT(distance(worldMatrix(editor.scene(), cup)[column], before[column]), 1e-9);
        QVERIFY(outliner.selectionModel()->isSelected(model.indexOf(cup)));
        QVERIFY(!drag(table, rowOf(cup)));

        editor.selectInOutliner("Table");
        editor.trigger("edit.delete");
        QVERIFY(editor.document.selection().empty());
        editor.trigger("edit.undo");
        QVERIFY(outliner.isExpanded(model.indexOf(table)));
        QVERIFY(outliner.selectionModel()->isSelected(model.indexOf(table)));

        QVERIFY(drag(cup, outliner.viewport()->rect().bottomLeft() + QPoint(40, -4)));
        QCOMPARE(editor.scene().at(cup).parent, Id::None);
    }

    void renamesAndHides() {
        Editor editor;
        editor.load(stillLife());
        auto& outliner = editor.find<Outliner>();
        const auto& model = *outliner.findChild<OutlinerModel*>();
        editor.selectInOutliner("Cup");
        editor.trigger("edit.rename");
        QTest::keyClicks(QApplication::focusWidget(), "<b>Tea</b> &amp; x");
        QTest::keyClick(QApplication::focusWidget(), Qt::Key_Return);
        QTRY_COMPARE(editor.scene().at(cup).name(), "<b>Tea</b> &amp; x");
        const QString tip = model.indexOf(cup).data(Qt::ToolTipRole).toString();
        QVERIFY(QTextDocumentFragment::fromHtml(tip).toPlainText().startsWith("<b>Tea</b> &amp; x"));

        const QPoint eye = outliner.visualRect(model.indexOf(table, OutlinerModel::VisibleColumn)).center();
        QTest::mouseClick(outliner.viewport(), Qt::LeftButton, {}, eye);
        QVERIFY(!editor.scene().at(table).get(keys::node::visible));
        QCOMPARE(editor.document.selection(), std::vector{cup});
    }

    void everythingCanBeUndone() {
        Editor editor;
        editor.load({});
        std::vector<Scene> scenes{editor.scene()};
        const auto record = [&] {
            editor.waitForJobs();
            QCOMPARE(editor.document.history().count(), scenes.size());
            scenes.push_back(editor.scene());
        };
        editor.importCrate();
        record();
        editor.trigger("view.solid");
        for (const QAction* action : editor.window.findChildren<QAction*>(QRegularExpression("^add\\."))) {
            editor.trigger(action->objectName());
            record();
        }
        QCOMPARE(editor.scene().descendantsOf(Id::None).size(), 3 + 12);
        editor.document.apply("Mode", Edits{setTo(Id::Render, keys::render::mode, Mode::Whitted)});
        record();
        editor.trigger("edit.stage");
        record();
        QCOMPARE(editor.viewport().mode(), Mode::Whitted);
        editor.trigger("edit.selectAll");
        editor.trigger("edit.delete");
        record();
        for (std::size_t step = scenes.size() - 1; step-- > 0;) {
            editor.trigger("edit.undo");
            QVERIFY(editor.scene() == scenes[step]);
        }
        QVERIFY(!editor.window.isWindowModified());
        for (std::size_t step = 1; step < scenes.size(); ++step) {
            editor.trigger("edit.redo");
            QVERIFY(editor.scene() == scenes[step]);
        }
    }

    void showingAValueLeavesItAlone() {
        Editor editor;
        editor.load(stillLife());
        editor.selectInOutliner("Cup");
        for (const char* tab : {"Object", "Material", "World", "Render"}) {
            editor.showTab(tab);
            for (NumberBox* box : editor.window.findChildren<NumberBox*>()) {
                box->setFocus();
                QTest::keyClick(box, Qt::Key_Return);
            }
        }
        editor.showTab("Material");
        editor.type("roughness", "rough");
        editor.click("base_color");
        editor.find<QColorDialog>().accept();
        editor.click("base_color");
        editor.find<QColorDialog>().setCurrentColor(Qt::red);
        QCOMPARE(editor.scene().at(paint).get(keys::material::baseColor), glm::dvec3(1, 0, 0));
        editor.find<QColorDialog>().reject();
        QCOMPARE(editor.document.history().count(), 0);
        QVERIFY(!editor.document.isModified());
    }

    void aGestureIsOneStep() {
        Editor editor;
        editor.load(stillLife());
        editor.selectInOutliner("Cup");
        auto& turn = editor.find<NumberBox>("rotation.z");
        turn.setFocus();
        for (const Qt::Key key : {Qt::Key_Up, Qt::Key_Up, Qt::Key_Down, Qt::Key_Down})
            QTest::keyClick(&turn, key);
        QCOMPARE(editor.document.history().count(), 0);
        for (int press = 0; press < 3; ++press)
            QTest::keyClick(&turn, Qt::Key_Up);
        QCOMPARE(editor.scene().at(cup).get(keys::node::rotation).z, 3);
        QTest::keyClick(&turn, Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(!editor.document.isModified());

        editor.showTab("Material");
        auto& slider = editor.find<QSlider>("metallic.slider");
        for (const int end : {slider.width() / 2, slider.width()}) {
            const int start = end - slider.width() / 2 + 2;
            QTest::mousePress(&slider, Qt::LeftButton, {}, {start, slider.height() / 2});
            for (int x = start; x <= end + 2; x += 2)
                QTest::mouseMove(&slider, {x, slider.height() / 2});
            QTest::mouseRelease(&slider, Qt::LeftButton);
        }
        QCOMPARE(editor.scene().at(paint).get(keys::material::metallic), 1);
        QCOMPARE(editor.document.history().count(), 2);
    }

    void editsSeveralObjectsAtOnce() {
        Editor editor;
        editor.load(stillLife());
        editor.selectInOutliner("Cup");
        editor.selectInOutliner("Lamp", Qt::ControlModifier);
        QVERIFY(!editor.find<NumberBox>("position.z").value());
        QVERIFY(!editor.shows("power") && !editor.shows("size.x"));
        editor.type("position.z", "7 m");
        QCOMPARE(editor.scene().at(cup).get(keys::node::position), glm::dvec3(0.1234567890123, 2, 7));
        QCOMPARE(editor.scene().at(lamp).get(keys::node::position), glm::dvec3(0, 0, 7));
        QCOMPARE(editor.document.history().count(), 1);
        editor.click("position.reset");
        QVERIFY(!editor.scene().at(cup).given(keys::node::position));
    }

    void theWorldTabShowsWhatARenderWouldUse() {
        Editor editor;
        editor.load(stillLife());
        editor.showTab("World");
        QCOMPARE(editor.find<NumberBox>("ground_height").value(), -0.5);
        QVERIFY(!editor.shows("color"));
        editor.choose("environment", "None");
        QVERIFY(!editor.shows("strength") && !editor.shows("rotation"));
        editor.choose("environment", "Uniform");
        QVERIFY(editor.shows("color"));
        editor.click("ground");
        QVERIFY(editor.scene().world().given(keys::world::ground) && !editor.shows("ground_height"));
        editor.type("strength", "-3");
        QCOMPARE(editor.scene().world().get(keys::world::strength), 0);
    }

    void choosesMakesAndTexturesMaterials() {
        Editor editor;
        editor.load(stillLife());
        editor.selectInOutliner("Table");
        editor.showTab("Material");
        editor.choose("material", "Paint");
        QCOMPARE(editor.scene().at(table).get(keys::shape::materials), std::vector{paint});
        editor.click("newMaterial");
        const Id copy = editor.named("Paint 2").id;
        QCOMPARE(editor.scene().at(table).get(keys::shape::materials), std::vector{copy});

        QVERIFY(!editor.shows("base_color_map_scale.x"));
        const std::filesystem::path file = editor.scratch / "a&b.png";
        QVERIFY(editor.viewport().shown().image.save(file.c_str()));
        QVERIFY(!editor.shows("base_color_map"));
        editor.find<QToolButton>("base_color_map.add").menu()->actions().front()->trigger();
        editor.chooseFile(file);
        editor.type("base_color_map_scale.x", "4");
        QCOMPARE(editor.scene().at(copy).get(keys::material::baseColorMap.image), ImageSource::linked(file));
        QCOMPARE(editor.find<QPushButton>("base_color_map").text(), "a&&b.png");
        editor.click("base_color_map.open");
        QVERIFY(!editor.shows("base_color_map_scale.x"));
        QVERIFY(!editor.scene().at(paint).given(keys::material::baseColorMap.scale));

        editor.selectInOutliner("Cup", Qt::ControlModifier);
        editor.choose("slot", "2: Paint");
        editor.choose("material", "Paint 2");
        QCOMPARE(editor.scene().at(cup).get(keys::shape::materials), std::vector{copy});
    }
};

QTEST_MAIN(EditingTest)
#include "editing_test.moc"
