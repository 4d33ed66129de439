#include "tests/gui/viewport/hands.h"

#include "gui/viewport/inspector/polar_plot.h"
#include "gui/viewport/inspector/ray_table.h"

#include <QComboBox>
#include <QDockWidget>
#include <QSlider>
#include <QSpinBox>
#include <QTableView>

#include <glm/trigonometric.hpp>

#include <numbers>

using namespace raystage;
using glm::dvec3;

class ViewportToolsTest : public QObject {
    Q_OBJECT

    static constexpr Id camera{6}, sun{7}, paint{8};

    static Edits boxesAndCamera(Edits more = {}) {
        Edits edits = twoBoxes();
        edits.emplace_back(frontCamera(camera));
        append(edits, std::move(more));
        return edits;
    }

private slots:
    void aRegionBelongsToTheCameraOrToTheView() {
        Editor editor;
        const Hands hands(editor, boxesAndCamera());
        Viewport& viewport = hands.viewport;
        const Entity settings = editor.scene().render();
        const QPoint middle(viewport.width() / 2, viewport.height() / 2);
        hands.key(Qt::Key_B, Qt::ControlModifier);
        hands.drag(middle, {1, 1});
        verifyNear({editor.scene().render().get(keys::render::regionStart), 0}, dvec3(0));
        verifyNear({editor.scene().render().get(keys::render::regionEnd), 0}, {0.5, 0.5, 0}, 0.005);
        QCOMPARE(viewport.interaction().tool(), Tool::Move);
        hands.settle();
        verifyNear({viewport.shown().frame->request.regionStart, 0},
                   {0.5 - viewport.navigator().cameraFrame() / 2.0, 0});

        hands.key(Qt::Key_0);
        QVERIFY(!viewport.region().area());
        editor.trigger("view.region");
        hands.drag(middle, viewport.rect().bottomRight() + QPoint(9, 9));
        hands.settle();
        verifyNear({viewport.shown().frame->request.regionStart, 0}, {0.5, 0.5, 0}, 0.005);
        QCOMPARE(viewport.shown().frame->request.regionEnd, glm::dvec2(1));
        QCOMPARE(editor.document.history().count(), 1);
        hands.key(Qt::Key_B, Qt::ControlModifier | Qt::AltModifier);
        QVERIFY(!viewport.region().area());

        hands.key(Qt::Key_0);
        hands.key(Qt::Key_B, Qt::ControlModifier | Qt::AltModifier);
        QVERIFY(editor.scene().render() == settings);
        hands.key(Qt::Key_B, Qt::ControlModifier);
        hands.key(Qt::Key_Escape);
        QCOMPARE(viewport.interaction().tool(), Tool::Move);
    }

    void aClickFocusesTheCamera() {
        Editor editor;
        const Hands hands(editor, boxesAndCamera({setTo(leftBox, keys::node::position, {-1, 3, 0.5})}));
        const auto focus = [&] { return editor.scene().at(camera).get(keys::camera::focusDistance); };
        hands.pressButton("tool.focus");
        hands.click(hands.at({0, 0, 2.5}));
        QVERIFY2(!editor.document.isModified(), "the sky has no distance");
        hands.click(hands.at({1.2, -0.5, 0.5}));
        QCOMPARE_LT(std::abs(focus() - 9.5), 1e-4);
        QVERIFY(editor.scene().at(camera).get(keys::camera::depthOfField) && editor.document.selection().empty());

        // It is the depth from the camera that counts, wherever the view is.
        hands.key(Qt::Key_7);
        hands.key(Qt::Key_Home);
        hands.settle();
        hands.drag(hands.at({1, 0, 1}), hands.at({-1, 3, 1}));
        QCOMPARE_LT(std::abs(focus() - 13), 0.03);
        QCOMPARE(editor.document.history().count(), 2);
    }

    void aHighlightLandsWhereItIsPut() {
        Editor editor;
        const Hands hands(
            editor,
            {Add{Entity(Kind::Sphere, leftBox).set(keys::shape::radius, 2).set(keys::node::position, {0, 0, 0.5})},
             Add{Entity(Kind::SpotLight, lamp).set(keys::node::position, {0, -3, 6})}, frontCamera(camera),
             Add{Entity(Kind::SunLight, sun)}});
        const dvec3 eye = hands.originOf(camera), start = hands.originOf(lamp);
        const auto onSphere = [](dvec3 normal) { return dvec3(0, 0, 0.5) + 2.0 * normalize(normal); };
        const auto shinesAt = [&](Id light, dvec3 normal) {
            const dvec3 towardsLight(worldMatrix(editor.scene(), light)[2]);
            return distance(normalize(towardsLight + normalize(eye - onSphere(normal))), normalize(normal)) < 0.03;
        };
        const dvec3 first(0.5, -1, 0.4), last(-0.6, -1, 0.2);
        editor.document.select({lamp, sun});
        hands.pressButton("tool.highlight");
        hands.click(hands.at(onSphere(first)));
        QTRY_VERIFY(shinesAt(lamp, first) && shinesAt(sun, first));
        const glm::dmat4 placed = worldMatrix(editor.scene(), lamp);
        verifyNear(dvec3(placed[3]) - dvec3(placed[2]) * distance(start, onSphere(first)), onSphere(first), 0.08);

        hands.drag(hands.at(onSphere({0, -1, 0})), hands.at(onSphere(last)));
        QTRY_VERIFY(shinesAt(lamp, last));
        QCOMPARE(editor.document.history().count(), 2);
        QCOMPARE(editor.document.history().undoText(), "Place Light");
    }

    void theInspectorListsAndDrawsAPixelsRays() {
        Editor editor;
        // The camera sees the left box in a mirror, which is the right one turned by 45 degrees.
        const Hands hands(editor, boxesAndCamera({Add{Entity(Kind::Material, paint)
                                                          .set(keys::name, "<b>Mirror")
                                                          .set(keys::material::model, SurfaceModel::Phong)
                                                          .set(keys::material::reflectivity, 0.9)},
                                                  setTo(rightBox, keys::shape::materials, {paint}),
                                                  setTo(rightBox, keys::node::rotation, {0, 0, 45}),
                                                  setTo(lamp, keys::node::position, {0, -0.3, 1.6}),
                                                  setTo(Id::Render, keys::render::raysPerPixel, 4),
                                                  setTo(Id::Render, keys::render::depth, 2)}));
        hands.key(Qt::Key_Z, Qt::AltModifier);
        hands.pressButton("tool.inspect");
        hands.settle();
        const dvec3 onMirror(1 - std::numbers::sqrt2 / 2 + 0.2, -0.2, 0.5);
        hands.click(hands.at(onMirror));
        auto& table = editor.find<QTableView>("rayTable");
        const auto* model = static_cast<RayTable*>(table.model());
        const std::vector<TracedRay>& rays = model->rays();
        const auto rowOf = [&](RayKind kind) {
            return int(std::ranges::find(rays, kind, &TracedRay::kind) - rays.begin());
        };
        const auto text = [&](int row, int column) { return model->index(row, column).data().toString(); };
        QTRY_VERIFY(!rays.empty());
        QCOMPARE(text(0, RayTable::Object), "Right");
        QCOMPARE(text(0, RayTable::Material), "<b>Mirror");
        QCOMPARE(text(rowOf(RayKind::Reflection), RayTable::Object), "Left");
        QCOMPARE(text(rowOf(RayKind::Shadow), RayTable::Ray), "Shadow");
        QVERIFY(
            std::ranges::any_of(rays, [](const TracedRay& ray) { return ray.depth > 0 && ray.contribution.r > 0; }));

        hands.key(Qt::Key_7);
        editor.trigger("view.guides");
        hands.settle();
        const auto isDrawnAt = [&](dvec3 point) {
            const QImage& overlay = hands.viewport.shown().overlay;
            return qAlpha(overlay.pixel(hands.at(point))) > 0;
        };
        const TracedRay sight = rays.front();
        const dvec3 onSight = sight.origin + sight.direction * (sight.length - 0.7);
        QVERIFY(isDrawnAt(onSight) && !isDrawnAt(onSight + dvec3(0.5, 0, 0)));
        QTest::mouseClick(table.viewport(), Qt::LeftButton, {}, table.visualRect(model->index(1, 0)).center());
        QTRY_COMPARE(hands.viewport.shown().options.rays->chosen, 1);

        QTest::keyClick(&editor.find<QSpinBox>("raySample"), Qt::Key_Up);
        QTRY_VERIFY(rays.front().direction != sight.direction);
        verifyNear(rays.front().origin + rays.front().direction * rays.front().length, onMirror, 0.06);
        editor.document.apply("Depth", Edits{setTo(Id::Render, keys::render::depth, 1)});
        QTRY_COMPARE(rowOf(RayKind::Reflection), int(rays.size()));

        editor.showDock("rayDock").close();
        QTRY_VERIFY(!hands.viewport.shown().options.rays);
    }

    void thePlotFollowsTheMaterialAndTheLight() {
        Editor editor;
        const Hands hands(editor, boxesAndCamera({Add{Entity(Kind::Material, paint)
                                                          .set(keys::name, "Steel")
                                                          .set(keys::material::metallic, 1)
                                                          .set(keys::material::roughness, 0.2)},
                                                  setTo(rightBox, keys::shape::materials, {paint})}));
        editor.showDock("brdfDock");
        const std::vector<dvec3>& values = editor.find<PolarPlot>().values();
        const auto peakAngle = [&] {
            const auto peak = std::ranges::max_element(values, {}, [](dvec3 value) { return value.g; });
            return 180.0 * double(peak - values.begin()) / double(values.size() - 1) - 90;
        };
        QVERIFY(values.empty());
        hands.settle();
        hands.click(hands.at({1, -0.5, 0.5}));
        QTRY_VERIFY(!values.empty());
        QCOMPARE(editor.find<QComboBox>("brdfMaterial").currentText(), "Steel");
        QCOMPARE_LE(std::abs(peakAngle() - 45), 1);
        QTest::keyClick(&editor.find<QSlider>("brdfIncidence"), Qt::Key_PageDown);
        QCOMPARE_LE(std::abs(peakAngle() - 35), 1);

        editor.document.apply("Matte", Edits{setTo(paint, keys::material::model, SurfaceModel::Lambert),
                                             setTo(paint, keys::material::baseColor, dvec3(0.5))});
        const double matte = 0.5 / std::numbers::pi * std::cos(glm::radians(35.0));
        QTRY_VERIFY(std::abs(values[values.size() / 2].g - matte) < 1e-4);
    }
};

QTEST_MAIN(ViewportToolsTest)
#include "viewport_tools_test.moc"
