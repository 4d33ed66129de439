#include "tests/gui/viewport/hands.h"

#include "gui/viewport/input/axis_widget.h"

#include <QPointingDevice>

using namespace raystage;
using glm::dvec3;

class NavigationTest : public QObject {
    Q_OBJECT

    static constexpr Id camera{6};

    static dvec3 sideOf(const Hands& hands) { return hands.viewport.navigator().view().toWorld[2]; }

    static void scroll(Viewport& viewport, QPoint pixels, Qt::KeyboardModifiers modifiers, Qt::ScrollPhase phase) {
        QWheelEvent wheel({}, {}, pixels, pixels * 4, Qt::NoButton, modifiers, phase, false);
        QCoreApplication::sendEvent(&viewport, &wheel);
    }

private slots:
    void orbitsPansAndZooms() {
        Editor editor;
        const Hands hands(editor, twoBoxes());
        const Navigator& navigator = hands.viewport.navigator();
        const QPoint middle = hands.viewport.rect().center();
        using Move = std::function<void(QPoint, Qt::KeyboardModifiers)>;
        const Move middleDrag = [&](QPoint by, auto modifiers) { hands.navigate(by, modifiers); };
        const Move altDrag = [&](QPoint by, auto keys) { hands.drag(middle, middle + by, keys | Qt::AltModifier); };
        const Move twoFingers = [&](QPoint by, auto modifiers) {
            scroll(hands.viewport, modifiers & Qt::ControlModifier ? -by : by, modifiers, Qt::ScrollUpdate);
        };
        for (const Move& move : {middleDrag, altDrag, twoFingers}) {
            const Orbit start = navigator.orbit();
            move({40, 20}, {});
            QCOMPARE_LT(navigator.orbit().azimuth, start.azimuth);
            QCOMPARE_GT(navigator.orbit().elevation, start.elevation);
            QCOMPARE(navigator.orbit().pivot, start.pivot);
            move({0, -40}, Qt::ControlModifier);
            QCOMPARE_LT(navigator.orbit().distance, start.distance);
            move({30, -20}, Qt::ShiftModifier);
            QCOMPARE_LE((hands.at(start.pivot) - middle - QPoint(30, -20)).manhattanLength(), 3);
        }
        const Orbit start = navigator.orbit();
        hands.drag(middle, middle + QPoint(30, 0), {}, Qt::RightButton);
        QCOMPARE_LE((hands.at(start.pivot) - middle - QPoint(30, 0)).manhattanLength(), 3);
        QVERIFY(!editor.shows("viewportMenu"));
        scroll(hands.viewport, {0, -30}, {}, Qt::NoScrollPhase);
        QCOMPARE_GT(navigator.orbit().distance, start.distance);
        QNativeGestureEvent pinch(Qt::ZoomNativeGesture, QPointingDevice::primaryPointingDevice(), 2, {}, {}, {}, 0.5,
                                  {});
        QCoreApplication::sendEvent(&hands.viewport, &pinch);
        QCOMPARE_LT(navigator.orbit().distance, start.distance);
        QVERIFY(editor.document.selection().empty() && !editor.document.isModified());

        editor.document.select({rightBox});
        hands.key(Qt::Key_Period, Qt::KeypadModifier);
        hands.settle();
        verifyNear(navigator.orbit().pivot, {1, 0, 0.5}, 1e-6);
        hands.key(Qt::Key_Home);
        hands.settle();
        verifyNear(navigator.orbit().pivot, {0, 0, 0.5}, 1e-6);
    }

    void theDigitsChooseViews() {
        Editor editor;
        const Hands hands(editor, twoBoxes());
        const Navigator& navigator = hands.viewport.navigator();
        for (const Qt::KeyboardModifier row : {Qt::KeypadModifier, Qt::NoModifier}) {
            for (const auto& [key, side] :
                 {std::pair(Qt::Key_7, dvec3(0, 0, 1)), {Qt::Key_3, dvec3(1, 0, 0)}, {Qt::Key_1, dvec3(0, -1, 0)}}) {
                hands.key(key, row | Qt::ControlModifier);
                verifyNear(sideOf(hands), -side);
                hands.key(Qt::Key_9, row);
                verifyNear(sideOf(hands), side);
                hands.key(key, row);
                verifyNear(sideOf(hands), side);
                QVERIFY(navigator.view().isOrthographic);
            }
            hands.key(Qt::Key_6, row);
            hands.key(Qt::Key_8, row);
            QCOMPARE(glm::dvec2(navigator.orbit().azimuth, navigator.orbit().elevation), glm::dvec2(15, 15));
            QVERIFY2(!navigator.view().isOrthographic, "turning away from an axis brings perspective back");
            hands.key(Qt::Key_5, row);
            hands.key(Qt::Key_4, row);
            hands.key(Qt::Key_2, row);
            verifyNear(sideOf(hands), {0, -1, 0});
            QVERIFY(navigator.view().isOrthographic);
            hands.key(Qt::Key_5, row);
        }

        // Zooming in until the pivot's distance lies inside a box must not cut that box open.
        hands.key(Qt::Key_3);
        for (int step = 0; step < 14; ++step)
            hands.key(Qt::Key_Plus, Qt::KeypadModifier);
        QCOMPARE_LT(navigator.orbit().distance, 1.5);
        hands.settle();
        const QPoint middle = hands.viewport.rect().center();
        const double depth = hands.viewport.shown().depthAt(hands.viewport.imagePixelAt(middle));
        QCOMPARE_LT(std::abs(hands.viewport.lens().pointAt(toPixel(middle), depth).x - 1.5), 1e-3);
    }

    void theAxisWidgetIsClickedAndDragged() {
        Editor editor;
        const Hands hands(editor, twoBoxes());
        const auto ball = [&](dvec3 side) {
            hands.settle();
            return AxisWidget(hands.viewport.lens()).positionOf(side).toPoint();
        };
        editor.document.select({lamp});
        hands.click(ball({1, 0, 0}));
        verifyNear(sideOf(hands), {1, 0, 0});
        hands.click(ball({1, 0, 0}));
        verifyNear(sideOf(hands), {-1, 0, 0});
        const QPoint top = ball({0, 0, 1});
        hands.drag(top, top + QPoint(0, 50));
        QCOMPARE(hands.viewport.navigator().orbit().elevation, 20);
        QCOMPARE(editor.document.selection(), std::vector{lamp});
    }

    void looksThroughAndSetsTheCamera() {
        Editor editor;
        const Hands hands(editor, twoBoxes());
        Navigator& navigator = hands.viewport.navigator();
        const auto verifyNothingJumps = [&](const std::function<void()>& step) {
            const dvec3 pivot = navigator.orbit().pivot + dvec3(navigator.view().toWorld[0]);
            const QPoint before = hands.at(pivot);
            step();
            hands.settle();
            QCOMPARE_LE((hands.at(pivot) - before).manhattanLength(), 1);
        };
        verifyNothingJumps([&] { hands.pressButton("view.setCamera"); });
        QVERIFY(navigator.isInCamera());
        QVERIFY2(editor.scene().world().get(keys::world::ground), "the staged ground stays");
        const Id added = editor.named("Camera").id;
        const glm::dmat4 first = worldMatrix(editor.scene(), added);
        const QImage screen = hands.viewport.grab().toImage(), &traced = hands.viewport.shown().image;
        const QPoint outside(3, screen.height() - 3), inside = screen.rect().center() + QPoint(0, 100);
        QCOMPARE_LT(qGray(screen.pixel(outside)), qGray(traced.pixel(outside)));
        QCOMPARE(screen.pixel(inside), traced.pixel(inside));

        verifyNothingJumps([&] { navigator.move([](Orbit&) {}); });
        hands.navigate({60, 10});
        QVERIFY(!navigator.isInCamera() && worldMatrix(editor.scene(), added) == first);
        verifyNothingJumps([&] { hands.key(Qt::Key_0, Qt::ControlModifier | Qt::AltModifier); });
        QVERIFY(worldMatrix(editor.scene(), added) != first);
        hands.key(Qt::Key_0);
        QVERIFY(!navigator.isInCamera());
        hands.key(Qt::Key_0, Qt::KeypadModifier);
        QVERIFY(navigator.isInCamera());

        editor.trigger("edit.delete");
        QVERIFY(!navigator.isInCamera());
        hands.key(Qt::Key_7);
        verifyNothingJumps([&] { hands.pressButton("view.setCamera"); });
        QCOMPARE(editor.named("Camera").get(keys::camera::projection), Projection::Orthographic);
    }

    void aLockedCameraFollowsTheView() {
        Editor editor;
        Edits scene = twoBoxes();
        append(scene, {frontCamera(camera), setTo(camera, keys::node::rotation, {90, 10, 0})});
        const Hands hands(editor, scene);
        const Navigator& navigator = hands.viewport.navigator();
        History& history = editor.document.history();
        const auto roll = [&] { return worldMatrix(editor.scene(), camera)[0].z; };
        const double firstRoll = roll();
        const dvec3 pivot = navigator.orbit().pivot, start = hands.originOf(camera);
        hands.pressButton("view.lockCamera");
        hands.navigate({-225, 0});
        QVERIFY(navigator.isInCamera());
        verifyNear(hands.originOf(camera), pivot + dvec3(distance(start, pivot), 0, 0), 1e-6);
        QCOMPARE(roll(), firstRoll);
        QCOMPARE(history.count(), 1);
        hands.navigate({0, -60}, Qt::ControlModifier);
        QCOMPARE_LT(distance(hands.originOf(camera), pivot), 0.8 * distance(start, pivot));
        QCOMPARE(history.count(), 2);
        history.undo();
        history.undo();
        QVERIFY(!editor.document.isModified());

        editor.document.apply("Flatten", Edits{setTo(camera, keys::camera::projection, Projection::Orthographic)});
        hands.navigate({0, -60}, Qt::ControlModifier);
        verifyNear(hands.originOf(camera), start);
        QCOMPARE_LT(editor.scene().at(camera).get(keys::camera::orthographicSize), 5);
        hands.pressButton("view.lockCamera");
        hands.navigate({40, 0});
        QVERIFY(!navigator.isInCamera());
        verifyNear(hands.originOf(camera), start);
    }
};

QTEST_MAIN(NavigationTest)
#include "navigation_test.moc"
