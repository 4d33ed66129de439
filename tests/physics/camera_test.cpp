#include "tests/support/rendering.h"

#include <numbers>

using namespace raystage;

namespace {

/// A glowing unit ball, 10 m in front of a camera that sees 4 m across at that distance.
Scene ball() {
    return sceneFrom(R"("render": {"width": 200, "height": 100, "samples": 16, "filter": "box"},
        "world": {"backdrop": "transparent"}, "materials": [{"name": "M", "emission": [1, 1, 1], "ior": 1}],
        "nodes": [{"type": "sphere", "name": "Ball", "radius": 0.2, "segments": 6, "materials": ["M"]},
                  {"type": "camera", "name": "Eye", "position": [0, 0, 10], "focal_length": 90, "orthographic_size": 4}])");
}

/// The area that a picture's alpha covers, its centre, and its variance along X, all in pixels.
struct Blot {
    explicit Blot(const Picture& picture) {
        for (int y = 0; y < picture.height; ++y) {
            for (int x = 0; x < picture.width; ++x) {
                const double alpha = pixelAt(picture, x, y).a;
                area += alpha;
                centre += alpha * glm::dvec2(x + 0.5, y + 0.5);
                variance += alpha * (x + 0.5) * (x + 0.5);
            }
        }
        centre /= area;
        variance = variance / area - centre.x * centre.x;
    }

    double area = 0, variance = 0;
    glm::dvec2 centre{0};
};

} // namespace

class CameraTest : public QObject {
    Q_OBJECT

private slots:
    void aPointLandsWhereItShould_data() {
        QTest::addColumn<QPointF>("pixel");
        const auto row = [](const char* changes, double x, double y) { QTest::newRow(changes) << QPointF(x, y); };
        row("Ball.position=1,0.5,0", 150, 25);
        row("Ball.position=1,0.5,0 Eye.projection=orthographic", 150, 25);
        row("Ball.position=1,0.5,0 Eye.sensor_fit=vertical", 125, 37.5);
        row("Ball.position=0.5,1,0 render.width=100 render.height=200", 75, 50);
        row("Ball.position=1,1,0 render.width=100 render.height=200 Eye.sensor_fit=horizontal", 75, 75);
        row("Eye.shift=0.25,0", 50, 50);
        row("Eye.shift=0,0.125", 100, 75);
        row("Eye.shift=0.25,0 Eye.projection=orthographic render.mode=whitted", 50, 50);
    }

    void aPointLandsWhereItShould() {
        QFETCH(const QPointF, pixel);
        const Blot blot(pictureOf(ball(), wordsOf(QTest::currentDataTag())));
        COMPARE_NEAR(blot.centre.x, pixel.x(), 0.1);
        COMPARE_NEAR(blot.centre.y, pixel.y(), 0.1);
    }

    void spheresAreExact() {
        const Scene scene = with(ball(), {"Eye.projection=orthographic", "Ball.radius=0.8"});
        const double disc = std::numbers::pi * 40 * 40;
        COMPARE_NEAR(Blot(pictureOf(scene)).area, disc, 2);
        COMPARE_NEAR(Blot(pictureOf(scene, {"Ball.scale=-2,0.5,3", "Ball.rotation=0,0,20"})).area, disc, 2);
        COMPARE_NEAR(Blot(pictureOf(scene, {"M.alpha=0.5"})).area, 0.75 * disc, 20);
        QCOMPARE_LT(Blot(pictureOf(scene, {"Ball.exact=false"})).area, 0.9 * disc);
    }

    void whatIsOutOfFocusSpreadsOverTheOpening() {
        // The opening is 0.9 m wide, so with the focus at half the distance a point spreads to a radius of 22.5 pixels.
        const Scene scene = with(ball(), {"Eye.depth_of_field=true", "Eye.f_stop=0.1", "render.samples=64"});
        const Blot sharp(pictureOf(scene, {"Eye.focus_distance=10"})),
            blurred(pictureOf(scene, {"Eye.focus_distance=5"}));
        COMPARE_NEAR(sharp.variance, 10.0 * 10 / 4, 0.3);
        COMPARE_NEAR(blurred.variance - sharp.variance, 22.5 * 22.5 / 4, 2);
        COMPARE_NEAR(blurred.area / sharp.area, 1, 0.02);
    }

    void tiltTurnsTheEnvironmentAsTurningTheCameraBackDoes() {
        const Scene scene =
            sceneFrom(R"("render": {"width": 24, "height": 16, "samples": 1}, "world": {"environment": "sky"},
            "nodes": [{"type": "camera", "name": "Eye", "focal_length": 12}])");
        const Picture level = pictureOf(with(scene, {"world.tilt=-70,0"}));
        const Picture turned = pictureOf(scene, {"Eye.rotation=70,0,0"});
        const Picture down = pictureOf(scene),
                      both = pictureOf(scene, {"world.tilt=20,30", "world.rotation=40", "Eye.rotation=20,30,40"});
        QCOMPARE_GT(distance(meanOf(level), meanOf(down)), 0.01);
        for (std::size_t at = 0; at < level.pixels.size(); ++at) {
            COMPARE_NEAR(distance(level.pixels[at], turned.pixels[at]), 0, 1e-3);
            COMPARE_NEAR(distance(both.pixels[at], down.pixels[at]), 0, 1e-3);
        }
    }
};

QTEST_GUILESS_MAIN(CameraTest)
#include "camera_test.moc"
