#include "tests/gui/editor.h"

#include "gui/common/theme.h"
#include "gui/outliner/outliner.h"
#include "scenegraph/model/transform.h"

#include <QLabel>

using namespace raystage;
using glm::dvec3;

/// Runs at a device pixel ratio that is not a whole number, which is where mistakes in mapping show.
class ViewportTest : public QObject {
    Q_OBJECT

    static constexpr Id left{3}, right{4}, lamp{5};

    static void loadTwoBoxes(Editor& editor, double scale = 1) {
        editor.load({boxAt(left, "Left", dvec3(-1, 0, 0.5) * scale), boxAt(right, "Right", dvec3(1, 0, 0.5) * scale),
                     setTo(left, keys::node::scale, dvec3(scale)), setTo(right, keys::node::scale, dvec3(scale)),
                     Add{Entity(Kind::PointLight, lamp).set(keys::node::position, dvec3(0, 0, 1.6) * scale)}});
    }

    /// In the widget's own pixels.
    static QPoint pointOf(Viewport& viewport, dvec3 point) {
        const Lens lens(viewport.navigator().view(), {viewport.width(), viewport.height()});
        const glm::dvec2 pixel = lens.project(point).value_or(glm::dvec2(-1));
        return {qRound(pixel.x), qRound(pixel.y)};
    }

    static void drag(Viewport& viewport, Qt::MouseButton button, Qt::KeyboardModifiers modifiers, QPoint by) {
        const QPoint start = viewport.rect().center();
        QTest::mousePress(&viewport, button, modifiers, start);
        QTest::mouseMove(&viewport, start + by / 2);
        QTest::mouseMove(&viewport, start + by);
        QTest::mouseRelease(&viewport, button, modifiers, start + by);
    }

    /// Of the pixels that are not transparent.
    static QRect extentOf(const QImage& overlay) {
        QRect extent;
        for (int y = 0; y < overlay.height(); ++y)
            for (int x = 0; x < overlay.width(); ++x)
                if (qAlpha(overlay.pixel(x, y)) != 0)
                    extent |= QRect(x, y, 1, 1);
        return extent;
    }

public:
    static void initMain() { qputenv("QT_SCALE_FACTOR", "1.5"); }

private slots:
    void clickingSelects_data() {
        QTest::addColumn<double>("scale");
        QTest::newRow("millimetres") << 1e-3;
        QTest::newRow("metres") << 1.0;
        QTest::newRow("kilometres") << 1e3;
    }

    void clickingSelects() {
        QFETCH(double, scale);
        Editor editor;
        loadTwoBoxes(editor, scale);
        Viewport& viewport = editor.viewport();
        QCOMPARE(viewport.shown().image.size(), viewport.size() * 1.5);
        const auto click = [&](dvec3 at, Qt::KeyboardModifiers modifiers) {
            QVERIFY(viewport.rect().contains(pointOf(viewport, at * scale)));
            QTest::mouseClick(&viewport, Qt::LeftButton, modifiers, pointOf(viewport, at * scale));
            return editor.document.selection();
        };
        QCOMPARE(click({-1, 0, 0.5}, {}), std::vector{left});
        QCOMPARE(click({1, 0, 0.5}, Qt::ShiftModifier), (std::vector{left, right}));
        QCOMPARE(editor.find<Outliner>().selectionModel()->selectedRows().size(), 2);
        QCOMPARE(click({-1, 0, 0.5}, Qt::ShiftModifier), std::vector{right});
        QCOMPARE(click({0, 0, 1.6}, {}), std::vector{lamp});
        QCOMPARE(click({0, 0, -1.2}, {}), std::vector<Id>());
    }

    void overlaysFollowTheSurfaces() {
        Editor editor;
        editor.load({boxAt(left, "Box", {0, 0, 0.5})});
        Viewport& viewport = editor.viewport();
        const Presentation& shown = viewport.shown();
        QRect box;
        int gridPixels = 0, gridPixelsOnTheBox = 0;
        for (int y = 0; y < shown.image.height(); ++y) {
            for (int x = 0; x < shown.image.width(); ++x) {
                const bool isBox = shown.nodeAt({x, y}) == left;
                box |= isBox ? QRect(x, y, 1, 1) : QRect();
                (isBox ? gridPixelsOnTheBox : gridPixels) += qAlpha(shown.overlay.pixel(x, y)) != 0;
            }
        }
        QCOMPARE_GT(gridPixels, 1000);
        QCOMPARE(gridPixelsOnTheBox, 0);

        editor.trigger("view.guides");
        editor.selectInOutliner("Box");
        editor.waitForViewport();
        const QRect outline = extentOf(shown.overlay);
        QVERIFY(outline.contains(box) && box.adjusted(-3, -3, 3, 3).contains(outline));
    }

    void orbitsPansAndZooms() {
        Editor editor;
        loadTwoBoxes(editor);
        Viewport& viewport = editor.viewport();
        const Navigator& navigator = viewport.navigator();
        for (const Qt::MouseButton button : {Qt::MiddleButton, Qt::LeftButton}) {
            const Orbit start = navigator.orbit();
            drag(viewport, button, {}, {40, 20});
            QCOMPARE_LT(navigator.orbit().azimuth, start.azimuth);
            QCOMPARE_GT(navigator.orbit().elevation, start.elevation);
            QCOMPARE(navigator.orbit().pivot, start.pivot);
            drag(viewport, button, Qt::ControlModifier, {0, -40});
            QCOMPARE_LT(navigator.orbit().distance, start.distance);
        }
        for (const auto& [button, modifier] :
             {std::pair(Qt::MiddleButton, Qt::ShiftModifier), std::pair(Qt::RightButton, Qt::NoModifier)}) {
            const dvec3 pivot = navigator.orbit().pivot;
            const QPoint before = pointOf(viewport, pivot);
            drag(viewport, button, modifier, {30, -20});
            QCOMPARE_LE((pointOf(viewport, pivot) - before - QPoint(30, -20)).manhattanLength(), 2);
        }
        const double distance = navigator.orbit().distance;
        QWheelEvent wheel({}, {}, {}, {0, -120}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(&viewport, &wheel);
        QCOMPARE_GT(navigator.orbit().distance, distance);
        editor.waitForViewport();
        QVERIFY(editor.document.selection().empty() && !editor.document.isModified());

        editor.selectInOutliner("Right");
        editor.trigger("view.frameSelected");
        editor.waitForViewport();
        QCOMPARE_LT(glm::distance(navigator.orbit().pivot, dvec3(1, 0, 0.5)), 1e-6);
    }

    void looksThroughAndSetsTheCamera() {
        Editor editor;
        loadTwoBoxes(editor);
        Viewport& viewport = editor.viewport();
        const auto verifyNothingJumps = [&](const std::function<void()>& step) {
            const dvec3 pivot = viewport.navigator().orbit().pivot + dvec3(viewport.navigator().view().toWorld[0]);
            const QPoint before = pointOf(viewport, pivot);
            step();
            editor.waitForViewport();
            QCOMPARE_LE((pointOf(viewport, pivot) - before).manhattanLength(), 1);
        };
        verifyNothingJumps([&] { editor.trigger("view.setCamera"); });
        QVERIFY(viewport.navigator().isInCamera());
        QVERIFY2(editor.scene().world().get(keys::world::ground), "the staged ground stays");
        const Id camera = editor.named("Camera").id;
        const glm::dmat4 first = worldMatrix(editor.scene(), camera);

        verifyNothingJumps([&] { viewport.navigator().move([](Orbit&) {}); });
        drag(viewport, Qt::LeftButton, {}, {60, 10});
        QVERIFY(!viewport.navigator().isInCamera() && worldMatrix(editor.scene(), camera) == first);
        verifyNothingJumps([&] { editor.trigger("view.setCamera"); });
        QVERIFY(worldMatrix(editor.scene(), camera) != first);

        editor.trigger("edit.delete");
        QVERIFY(!viewport.navigator().isInCamera());
        editor.waitForViewport();
    }

    void lightsTheSceneAsARenderWould() {
        Editor editor;
        editor.load({boxAt(left, "Box", {})});
        editor.trigger("view.guides");
        editor.trigger("view.path");
        editor.waitForViewport();
        QTRY_VERIFY_WITH_TIMEOUT(editor.find<QLabel>("viewportStatus").text().startsWith("2 / 2"), Editor::patience);
        const QImage& image = editor.viewport().shown().image;
        QCOMPARE_GT(qGray(image.pixel(2, 2)), 240);
        QCOMPARE_GT(qGray(image.scaled(5, 5, Qt::IgnoreAspectRatio, Qt::SmoothTransformation).pixel(2, 2)), 100);
        QVERIFY(!editor.document.isModified());
    }

    void newObjectsSuitTheView() {
        Editor editor;
        editor.load({boxAt(left, "Ring", {0, 0, 0.005}), setTo(left, keys::node::scale, dvec3(0.01))});
        drag(editor.viewport(), Qt::LeftButton, Qt::ControlModifier, {0, 100});
        editor.waitForViewport();
        editor.trigger("add.sphere");
        const Entity& sphere = editor.named("Sphere");
        const double radius = sphere.get(keys::shape::radius);
        const dvec3 centre = sphere.get(keys::node::position);
        QVERIFY(radius > 0.001 && radius < 0.02);
        QCOMPARE_LT(std::abs(centre.z - radius), 1e-9);
        QCOMPARE_GT(length(glm::dvec2(centre)), 0.005 + radius);
        QVERIFY(editor.viewport().rect().contains(pointOf(editor.viewport(), centre)));
    }
};

QTEST_MAIN(ViewportTest)
#include "viewport_test.moc"
