#include "tests/gui/viewport/hands.h"

#include "gui/outliner/outliner.h"

#include <QDockWidget>
#include <QLabel>
#include <QMenu>
#include <QToolButton>

using namespace raystage;
using glm::dvec3;

/// Selecting, and what is shown. It runs at a device pixel ratio that is not a whole number, which is where mistakes in
/// mapping show.
class ViewportTest : public QObject {
    Q_OBJECT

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
        const Hands hands(editor, twoBoxes(scale));
        QCOMPARE(hands.viewport.shown().image.size(), hands.viewport.size() * 1.5);
        const auto click = [&](dvec3 point, Qt::KeyboardModifiers modifiers) {
            hands.click(hands.at(point * scale), modifiers);
            return editor.document.selection();
        };
        QCOMPARE(click({-1, 0, 0.5}, {}), std::vector{leftBox});
        QCOMPARE(click({1, 0, 0.5}, Qt::ControlModifier), std::vector{leftBox});
        QCOMPARE(click({1, 0, 0.5}, Qt::ShiftModifier), (std::vector{leftBox, rightBox}));
        QCOMPARE(editor.find<Outliner>().selectionModel()->selectedRows().size(), 2);
        QCOMPARE(click({-1, 0, 0.5}, Qt::ShiftModifier), std::vector{rightBox});
        QCOMPARE(click({1, 0, 0.5}, Qt::ControlModifier), std::vector<Id>());
        QCOMPARE(click({0, 0, 1.6}, {}), std::vector{lamp});
        QCOMPARE(click({0, 0, -1.2}, {}), std::vector<Id>());
    }

    void aBoxSelectsWhatItShows() {
        Editor editor;
        const Hands hands(editor, twoBoxes());
        hands.key(Qt::Key_B);
        const auto boxAround = [&](dvec3 point, Qt::KeyboardModifiers modifiers) {
            hands.drag(hands.at(point) + QPoint(9, 9), hands.at(point) - QPoint(9, 9), modifiers);
            return editor.document.selection();
        };
        QCOMPARE(boxAround({-1, 0, 0.5}, {}), std::vector{leftBox});
        QCOMPARE(boxAround({0, 0, 1.6}, Qt::ShiftModifier), (std::vector{leftBox, lamp}));
        QCOMPARE(boxAround({-1, 0, 0.5}, Qt::ControlModifier), std::vector{lamp});
        hands.press({2, 2});
        hands.moveTo(hands.viewport.rect().bottomRight());
        hands.key(Qt::Key_Escape);
        hands.release(hands.viewport.rect().bottomRight());
        QCOMPARE(editor.document.selection(), std::vector{lamp});
        hands.drag({2, 2}, hands.viewport.rect().bottomRight() + QPoint(20, 0));
        QCOMPARE(editor.document.selection(), (std::vector{leftBox, rightBox, lamp}));
        QVERIFY(!editor.document.isModified());
    }

    void picksAModelOrItsParts() {
        constexpr Id model{6}, other{7};
        Editor editor;
        const Hands hands(editor, {Add{Entity(Kind::Group, model)}, boxAt(leftBox, "Left", {-1, 0, 0.5}, model),
                                   boxAt(rightBox, "Right", {1, 0, 0.5}, model), boxAt(other, "Other", {0, 0, 2})});
        const std::vector<Id>& selection = editor.document.selection();
        const QPoint part = hands.at({1, 0, 0.5});
        hands.doubleClick(part);
        QCOMPARE(selection, std::vector{model});
        hands.click(hands.at({0, 0, 2}));
        hands.doubleClick(part, Qt::ShiftModifier);
        QCOMPARE(selection, (std::vector{model, other}));
        hands.click(part, Qt::ControlModifier);
        QCOMPARE(selection, std::vector{other});

        hands.pressButton("tool.models");
        hands.click(part);
        QCOMPARE(selection, std::vector{model});
        hands.doubleClick(part);
        QCOMPARE(selection, std::vector{rightBox});
        editor.trigger("object.selectModel");
        QCOMPARE(selection, std::vector{model});
    }

    void aGlyphIsPickedByItsLines() {
        constexpr Id softBox{6};
        Editor editor;
        Edits scene = twoBoxes();
        scene.emplace_back(Add{Entity(Kind::AreaLight, softBox).set(keys::node::position, {0, -0.5, -0.6})});
        const Hands hands(editor, scene);
        hands.click(hands.at({0.2, -1, -0.6}));
        QCOMPARE(editor.document.selection(), std::vector{softBox});
    }

    void aRightClickSelectsAndOffersCommands() {
        Editor editor;
        const Hands hands(editor, twoBoxes());
        editor.document.apply("Lift", Edits{setTo(rightBox, keys::node::position, {1, 0, 0.75})});
        hands.settle();
        hands.click(hands.at({1, 0, 0.75}), {}, Qt::RightButton);
        QCOMPARE(editor.document.selection(), std::vector{rightBox});
        auto& menu = editor.find<QMenu>("viewportMenu");
        QTest::mouseClick(&menu, Qt::LeftButton, {},
                          menu.actionGeometry(editor.window.findChild<QAction*>("object.drop")).center());
        hands.settle();
        verifyNear(hands.originOf(rightBox), {1, 0, 0.5});
    }

    void overlaysFollowTheSurfaces() {
        Editor editor;
        constexpr Id group{6};
        editor.load({Add{Entity(Kind::Group, group)}, boxAt(leftBox, "Box", {0, 0, 0.5}, group)});
        Viewport& viewport = editor.viewport();
        const Presentation& shown = viewport.shown();
        QRect box;
        int gridPixels = 0, gridPixelsOnTheBox = 0;
        for (int y = 0; y < shown.image.height(); ++y) {
            for (int x = 0; x < shown.image.width(); ++x) {
                const bool isBox = shown.nodeAt({x, y}) == leftBox;
                box |= isBox ? QRect(x, y, 1, 1) : QRect();
                (isBox ? gridPixelsOnTheBox : gridPixels) += qAlpha(shown.overlay.pixel(x, y)) != 0;
            }
        }
        QCOMPARE_GT(gridPixels, 1000);
        QCOMPARE(gridPixelsOnTheBox, 0);

        editor.trigger("view.guides");
        for (const Id selected : {leftBox, group}) {
            editor.document.select({selected});
            editor.waitForViewport();
            const QRect outline = extentOf(shown.overlay);
            QVERIFY(outline.contains(box) && box.adjusted(-3, -3, 3, 3).contains(outline));
        }
    }

    void aSecondViewportHasItsOwnViewAndMode() {
        Editor editor;
        const Hands first(editor, twoBoxes());
        QCOMPARE(editor.window.findChildren<Viewport*>().size(), 1);
        editor.window.resize(1000, 500);
        QDockWidget& dock = editor.showDock("secondViewportDock");
        const Hands second(editor, editor.find<Viewport>("secondViewport"));
        QTRY_VERIFY(std::abs(second.viewport.width() - first.viewport.width()) < 10);
        second.settle();
        const View firstView = first.viewport.navigator().view();
        second.click(second.at({1, 0, 0.5}));
        QCOMPARE(editor.document.selection(), std::vector{rightBox});
        second.key(Qt::Key_7);
        second.key(Qt::Key_Z, Qt::AltModifier);
        QVERIFY(second.viewport.navigator().view().isOrthographic && second.viewport.mode() == Mode::Whitted);
        QVERIFY(first.viewport.navigator().view() == firstView && first.viewport.mode() == Mode::Solid);
        QVERIFY(dock.findChild<QToolButton*>("view.whitted")->isChecked());
        QVERIFY(first.viewport.parentWidget()->findChild<QToolButton*>("view.solid")->isChecked());

        second.type("gz1\r");
        first.settle();
        verifyNear(first.viewport.shown().frame->request.scene.at(rightBox).get(keys::node::position), {1, 0, 1.5});
        dock.close();
        QVERIFY(!second.viewport.isInSight());
        editor.trigger("view.front");
        QVERIFY(first.viewport.navigator().view().isOrthographic);
    }

    void restsAtItsCapWhilePausedAndOutOfSight() {
        Editor editor;
        editor.window.resize(640, 420);
        const Hands hands(editor, {boxAt(leftBox, "Box", {}), setTo(Id::Render, keys::render::samples, 1 << 20),
                                   setTo(Id::Render, keys::render::denoise, false)});
        Viewport& viewport = hands.viewport;
        const auto frame = [&] { return viewport.shown().frame; };
        hands.key(Qt::Key_Space);
        hands.key(Qt::Key_Z, Qt::ShiftModifier);
        hands.settle();
        QCOMPARE(frame()->request.mode, Mode::Path);
        QTRY_VERIFY(viewport.isResting());
        QVERIFY(editor.find<QLabel>("viewportStatus").text().endsWith("paused"));

        const int samples = frame()->samples;
        hands.pressButton("view.pause");
        QTRY_VERIFY(frame()->samples > samples);
        QVERIFY(!viewport.isResting());
        editor.window.showMinimized();
        QTRY_VERIFY(viewport.isResting());
        editor.window.showNormal();
        editor.type("sampleCap", "3");
        QTRY_VERIFY(frame()->isFinal);
        QVERIFY(editor.find<QLabel>("viewportStatus").text().startsWith("3 / 3 samples"));
        QTRY_VERIFY(viewport.isResting());
        QVERIFY(!editor.document.isModified());
    }

    void lightsTheSceneAsARenderWould() {
        Editor editor;
        editor.load({boxAt(leftBox, "Box", {})});
        editor.trigger("view.guides");
        editor.trigger("view.path");
        editor.waitForViewport();
        QTRY_VERIFY(editor.find<QLabel>("viewportStatus").text().startsWith("2 / 2"));
        const QImage& image = editor.viewport().shown().image;
        QCOMPARE_GT(qGray(image.pixel(2, 2)), 240);
        QCOMPARE_GT(qGray(image.scaled(5, 5, Qt::IgnoreAspectRatio, Qt::SmoothTransformation).pixel(2, 2)), 100);
        QVERIFY(!editor.document.isModified());
    }

    void newObjectsSuitTheView() {
        Editor editor;
        const Hands hands(editor,
                          {boxAt(leftBox, "Ring", {0, 0, 0.005}), setTo(leftBox, keys::node::scale, dvec3(0.01))});
        hands.navigate({0, 100}, Qt::ControlModifier);
        editor.waitForViewport();
        editor.trigger("add.sphere");
        const Entity& sphere = editor.named("Sphere");
        const double radius = sphere.get(keys::shape::radius);
        const dvec3 centre = sphere.get(keys::node::position);
        QVERIFY(radius > 0.001 && radius < 0.02);
        QCOMPARE_LT(std::abs(centre.z - radius), 1e-9);
        QCOMPARE_GT(length(glm::dvec2(centre)), 0.005 + radius);
        hands.at(centre); // which fails for a point that is out of view
    }
};

QTEST_MAIN(ViewportTest)
#include "viewport_test.moc"
