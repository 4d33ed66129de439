#include "tests/gui/viewport/hands.h"

#include <glm/ext/matrix_transform.hpp>

using namespace raystage;
using glm::dvec3;
using keys::node::position;
using keys::node::rotation;
using keys::node::scale;

class GizmosTest : public QObject {
    Q_OBJECT

    static constexpr Id group{6};
    static constexpr dvec3 rightStart{1, 0, 0.5};

    /// The right box is turned, inside a group that is moved, turned and stretched.
    static Edits nestedBoxes() {
        return {Add{Entity(Kind::Group, group)
                        .set(position, {0.5, 0, 0})
                        .set(rotation, {0, 0, 90})
                        .set(scale, {2, 1, 0.5})},
                boxAt(leftBox, "Left", {-1, 0, 0.5}), boxAt(rightBox, "Right", {0.2, -1, 2}, group),
                setTo(rightBox, rotation, {0, 30, 0})};
    }

    static void verifyPlacement(const Editor& editor, Id node, const glm::dmat4& expected) {
        for (int column = 0; column < 4; ++column)
            verifyNear(worldMatrix(editor.scene(), node)[column], expected[column], 1e-6);
    }

private slots:
    void typedValuesAreExact() {
        Editor editor;
        const Hands hands(editor, twoBoxes());
        editor.document.select({rightBox});
        hands.moveTo({30, 200});
        const std::vector<std::tuple<const char*, const Key<dvec3>*, dvec3>> cases{
            {"g2", &position, {3, 0, 0.5}},
            {"gz-1.5", &position, {1, 0, -1}},
            {"g29\b,5y-", &position, {1, -2.5, 0.5}},
            {"g1\t2\t3\t", &position, {2, 2, 3.5}},
            {"gX1\t2", &position, {1, 1, 2.5}},
            {"gyyy4", &position, {5, 0, 0.5}},
            {"rz90", &rotation, {0, 0, 90}},
            {"rx-30", &rotation, {-30, 0, 0}},
            {"s2", &scale, {2, 2, 2}},
            {"sy.5", &scale, {1, 0.5, 1}},
            {"sZ3", &scale, {3, 3, 1}},
            {"syy-", &scale, {1, -1, 1}},
            {"s0", &scale, {0, 0, 0}}};
        for (const auto& [keys, property, expected] : cases) {
            Entity wanted = editor.scene().at(rightBox);
            wanted.set(*property, expected);
            hands.type(keys);
            hands.key(Qt::Key_Return);
            QVERIFY2(editor.scene().at(rightBox) == wanted, keys);
            QCOMPARE(editor.document.history().count(), 1);
            editor.document.history().undo();
        }
        QVERIFY2(hands.viewport.mode() == Mode::Solid && !hands.viewport.navigator().view().isOrthographic,
                 "the keys ran no commands");
    }

    void theSelectionFollowsThePointer() {
        Editor editor;
        const Hands hands(editor, twoBoxes());
        editor.document.select({rightBox});
        const QPoint centre = hands.at(rightStart);
        hands.moveTo(centre + QPoint(-50, 0));
        hands.type("g");
        hands.moveTo(centre + QPoint(-80, -40));
        QCOMPARE_LE((hands.at(hands.originOf(rightBox)) - centre - QPoint(-30, -40)).manhattanLength(), 1);
        hands.type("z");
        QVERIFY(hands.viewport.interaction().hint().contains("global Z"));
        QVERIFY(glm::dvec2(hands.originOf(rightBox)) == glm::dvec2(1, 0) && hands.originOf(rightBox).z > 0.6);
        hands.click(centre + QPoint(-80, -40));
        QCOMPARE(editor.document.selection(), std::vector{rightBox});
        QCOMPARE(editor.document.history().undoText(), "Move");
        hands.key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(!editor.document.isModified());

        // Anticlockwise as seen from above, by way of more than a half turn.
        hands.moveTo(centre + QPoint(60, 0));
        hands.type("rz");
        for (const QPoint step : {QPoint(0, -60), QPoint(-60, 0), QPoint(2, 60)})
            hands.moveTo(centre + step, Qt::ControlModifier);
        QVERIFY(hands.viewport.interaction().hint().contains("270°"));
        hands.key(Qt::Key_Return);
        QCOMPARE(editor.scene().at(rightBox).get(rotation), dvec3(0, 0, -90));

        hands.type("s");
        hands.moveTo(centre + QPoint(0, 91), Qt::ControlModifier);
        hands.key(Qt::Key_Return);
        QCOMPARE(editor.scene().at(rightBox).get(scale), dvec3(1.5));
    }

    void cancellingLeavesNoStep() {
        Editor editor;
        const Hands hands(editor, twoBoxes());
        editor.document.select({leftBox, rightBox});
        const auto verifyCancels = [&](const std::function<void()>& cancel) {
            hands.moveTo({90, 260});
            hands.moveTo({100, 300});
            QVERIFY(editor.document.isModified());
            cancel();
            hands.moveTo({40, 200});
            QVERIFY(!editor.document.isModified() && !editor.shows("viewportMenu"));
            QCOMPARE(editor.document.history().count(), 0);
            QCOMPARE(editor.document.selection().size(), 2);
        };
        hands.moveTo({40, 200});
        hands.type("gx");
        verifyCancels([&] { hands.key(Qt::Key_Escape); });
        hands.type("r");
        verifyCancels([&] { hands.click({100, 300}, {}, Qt::RightButton); });
        hands.type("s");
        verifyCancels([&] { hands.viewport.clearFocus(); });
        hands.press(hands.handle({2}));
        verifyCancels([&] {
            hands.key(Qt::Key_Escape);
            hands.release({100, 300});
        });
    }

    void theMoveGizmoSlidesAndSnaps() {
        Editor editor;
        const Hands hands(editor, twoBoxes());
        const auto dragBy = [&](const Constraint& handle, dvec3 offset, Qt::KeyboardModifiers modifiers = {}) {
            hands.settle();
            const dvec3 from = hands.originOf(rightBox);
            const QPoint grip = hands.handle(handle);
            hands.drag(grip, grip + hands.at(from + offset) - hands.at(from), modifiers);
            return hands.originOf(rightBox) - from;
        };
        hands.click(hands.at(rightStart));
        const dvec3 slid = dragBy({0}, {-0.6, 0, 0.1});
        QVERIFY(slid.y == 0 && slid.z == 0 && std::abs(slid.x + 0.6) < 0.15);
        QCOMPARE(editor.document.history().count(), 1);
        const dvec3 onFloor = dragBy({2, true}, {-0.3, -0.4, 0});
        QCOMPARE(onFloor.z, 0);
        verifyNear(onFloor, {-0.3, -0.4, 0}, 0.12);
        QCOMPARE(editor.document.history().count(), 2);

        QCOMPARE(gridSpacing(hands.viewport.navigator().orbit().halfHeight()), 1);
        verifyNear(dragBy({2}, {0, 0, 0.8}, Qt::ControlModifier), {0, 0, 1});
        hands.pressButton("tool.snap");
        verifyNear(dragBy({2}, {0, 0, -1.2}), {0, 0, -1});
        verifyNear(dragBy({2}, {0, 0, 0.4}, Qt::ControlModifier), {0, 0, 0.4}, 0.08);
    }

    void theRotateAndScaleGizmosUseLocalAxes() {
        Editor editor;
        Edits scene = twoBoxes();
        scene.emplace_back(setTo(rightBox, rotation, {0, 0, 30}));
        const Hands hands(editor, scene);
        editor.document.select({rightBox});
        hands.pressButton("tool.local");
        hands.pressButton("tool.snap");
        hands.key(Qt::Key_7);
        hands.settle();
        const QPoint centre = hands.at(rightStart);
        hands.pressButton("tool.scale");
        QPoint grip = hands.handle({0, false, true});
        hands.drag(grip, centre + (grip - centre) / 2);
        QCOMPARE(editor.scene().at(rightBox).get(scale), dvec3(0.5, 1, 1));
        hands.pressButton("tool.rotate");
        grip = centre + QPoint(-55, 55);
        hands.drag(grip, centre + QPoint(0, 60));
        QCOMPARE(editor.scene().at(rightBox).get(rotation), dvec3(0, 0, 75));

        // From the front, the ring about Z is a line, and its near side goes with the pointer.
        hands.key(Qt::Key_1);
        hands.settle();
        grip = hands.at(rightStart) - QPoint(50, 0);
        hands.drag(grip, grip - QPoint(41, 0));
        QCOMPARE(editor.scene().at(rightBox).get(rotation), dvec3(0, 0, 45));
        QCOMPARE(editor.document.history().count(), 3);
    }

    void nestedAndSeveralNodesMoveAsTheyLook() {
        Editor editor;
        const Hands hands(editor, nestedBoxes());
        const glm::dmat4 one(1), left = worldMatrix(editor.scene(), leftBox),
                                 right = worldMatrix(editor.scene(), rightBox);
        const dvec3 pivot = (left[3] + right[3]) / 2.0;
        const auto about = [&](const glm::dmat4& change) {
            return translate(one, pivot) * change * translate(one, -pivot);
        };
        const auto perform = [&](const std::vector<Id>& nodes, const char* keys) {
            editor.document.history().undo();
            editor.document.select(nodes);
            hands.type(keys);
            hands.key(Qt::Key_Return);
        };
        for (const auto& [keys, change] : {std::pair("gy2", translate(one, {0, 2, 0})),
                                           {"rx40", about(rotate(one, glm::radians(40.0), {1, 0, 0}))},
                                           {"s3", about(glm::scale(one, dvec3(3)))},
                                           {"sz2", about(glm::scale(one, {1, 1, 2}))}}) {
            perform({leftBox, rightBox}, keys);
            verifyPlacement(editor, leftBox, change * left);
            verifyPlacement(editor, rightBox, change * right);
        }
        perform({leftBox, rightBox}, "gzz1");
        verifyNear(hands.originOf(leftBox), dvec3(left[3]) + dvec3(0, 0, 1));
        verifyNear(hands.originOf(rightBox), right[3] + normalize(right[2]));
        perform({rightBox}, "sxx2");
        verifyPlacement(editor, rightBox, glm::scale(right, {2, 1, 1}));
        perform({rightBox, group}, "gx1");
        verifyPlacement(editor, rightBox, translate(one, {1, 0, 0}) * right);
    }

    void thePivotCanBeTheMiddleOfTheShapes() {
        Editor editor;
        const Hands hands(editor, {Add{Entity(Kind::Group, group)}, boxAt(rightBox, "Right", rightStart, group)});
        editor.document.select({group});
        hands.pressButton("tool.middle");
        QTRY_VERIFY(!hands.viewport.interaction().pivot().isMeasuring());
        hands.type("gy1\rrz90\rs2\r");
        verifyNear(hands.originOf(rightBox), {1, 1, 0.5});
        verifyNear(hands.originOf(group), {1, -1, -0.5});
    }

    void scalingAnAreaLightChangesItsSize() {
        Editor editor;
        const Hands hands(editor, {Add{Entity(Kind::AreaLight, lamp).set(rotation, {0, 0, 90})}});
        editor.document.select({lamp});
        hands.type("sx3\r");
        verifyNear({editor.scene().at(lamp).get(keys::light::size), 0}, {1, 3, 0});
        QCOMPARE(editor.scene().at(lamp).get(scale), dvec3(1));
    }

    void dropsToTheGround() {
        Editor editor;
        const Hands hands(editor, nestedBoxes());
        const auto bottomOf = [&](Id node) {
            return boundsOf(visibleNodes(editor.scene(), Family::Shape, node)).min.z;
        };
        editor.document.select({leftBox, rightBox});
        hands.type("gz2\r");
        hands.settle();
        QVERIFY2(floorHeight(editor.document.staging().scene()) == 0, "the ground does not rise with them");
        hands.key(Qt::Key_End);
        hands.settle();
        verifyNear({bottomOf(leftBox), bottomOf(rightBox), 0}, dvec3(0));
        hands.key(Qt::Key_End);
        hands.settle();
        QCOMPARE(editor.document.history().count(), 2);
    }
};

QTEST_MAIN(GizmosTest)
#include "gizmos_test.moc"
