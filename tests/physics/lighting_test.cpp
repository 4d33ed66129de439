#include "render/engine/final_render.h"
#include "tests/support/images.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch.h"

#include <numbers>

using namespace raystage;

namespace {

constexpr double pi = std::numbers::pi;

/// A close look at the origin of a white Lambertian floor, whose radiance is its irradiance over pi.
Scene floorUnder(const std::string& nodes) {
    return sceneFrom(R"("render": {"width": 8, "height": 8, "samples": 512, "depth": 1},
        "materials": [{"name": "White", "base_color": [1, 1, 1], "ior": 1},
                      {"name": "Glow", "base_color": [0, 0, 0], "ior": 1, "emission": [3, 3, 3]}],
        "nodes": [{"type": "plane", "name": "Floor", "size": [100, 100], "materials": ["White"]},
                  {"type": "camera", "position": [0, 0, 0.1], "projection": "orthographic", "orthographic_size": 0.001})" +
                     (nodes.empty() ? "" : ", " + nodes) + "]");
}

double irradianceIn(const Scene& scene) {
    return pi * meanOf(renderScene(scene).picture).g;
}

/// From a square of radiance 1 that faces the point from straight above (Lambert's formula for a polygon).
double irradianceFromSquare(double edge, double height) {
    const double s = edge / 2 / std::hypot(edge / 2, height);
    return 4 * s * std::atan(s);
}

/// A ball that fills the picture, in a world of radiance 1.
Scene furnace() {
    return sceneFrom(R"("render": {"width": 24, "height": 24, "samples": 256, "depth": 200},
        "world": {"environment": "uniform"}, "materials": [{"name": "M", "base_color": [1, 1, 1]}],
        "nodes": [{"type": "sphere", "materials": ["M"]},
                  {"type": "camera", "position": [0, 0, 3], "projection": "orthographic", "orthographic_size": 0.7}])");
}

} // namespace

class LightingTest : public QObject {
    Q_OBJECT

private slots:
    void lightsGiveTheirIrradiance_data() {
        QTest::addColumn<QString>("node");
        QTest::addColumn<double>("irradiance");
        const double inverseSquare = 100 / (4 * pi * 4);
        const auto row = [](const char* name, const char* fields, double irradiance) {
            QTest::newRow(name) << QString(R"({"position": [0, 0, 2], %1})").arg(fields) << irradiance;
        };
        row("point", R"("type": "point_light", "radius": 0)", inverseSquare);
        row("large sphere", R"("type": "point_light", "radius": 1.5)", inverseSquare);
        row("inside a spot", R"("type": "spot_light", "rotation": [15, 0, 0])", inverseSquare);
        row("outside a spot", R"("type": "spot_light", "rotation": [25, 0, 0])", 0);
        row("sun", R"("type": "sun_light", "rotation": [60, 0, 0], "angle": 0)", 1.5);
        row("wide sun", R"("type": "sun_light", "rotation": [30, 0, 0], "angle": 90)", 3 * std::cos(pi / 6));
        row("area", R"("type": "area_light", "size": [3, 3])", 100 / (9 * pi) * irradianceFromSquare(3, 2));
        row("behind an area", R"("type": "area_light", "rotation": [180, 0, 0])", 0);
        row("emissive square", R"("type": "plane", "materials": ["Glow"])", 3 * irradianceFromSquare(2, 2));
        row("mirrored emissive square", R"("type": "plane", "scale": [-2, 2, 1], "materials": ["Glow"])",
            3 * irradianceFromSquare(4, 2));
        row("emissive ball", R"("type": "sphere", "materials": ["Glow"])", 3 * pi * 0.25 / 4);
    }

    void lightsGiveTheirIrradiance() {
        QFETCH(const QString, node);
        QFETCH(const double, irradiance);
        COMPARE_NEAR(irradianceIn(floorUnder(node.toStdString())), irradiance, 0.005 * irradiance);
    }

    void lightsOfEveryKindAddUp() {
        const Scene scene = floorUnder(R"({"type": "sun_light", "rotation": [60, 0, 0]},
            {"type": "point_light", "position": [0, 0, 1], "power": 10},
            {"type": "plane", "position": [0, 0, 2], "materials": ["Glow"]})");
        const double square = irradianceFromSquare(2, 2);
        COMPARE_NEAR(irradianceIn(with(scene, {"world.environment=uniform", "world.color=2,2,2"})),
                     1.5 + 10 / (4 * pi) + 3 * square + 2 * (pi - square), 0.03);
    }

    void partialAlphaLetsThatShareThrough() {
        const Scene scene = floorUnder(R"({"type": "sun_light"},
            {"type": "plane", "position": [0, 0, 1], "size": [200, 200], "materials": ["Glow"]})");
        COMPARE_NEAR(irradianceIn(with(scene, {"Glow.alpha=0.25", "Glow.emission_strength=0"})), 3 * 0.75, 0.03);
        COMPARE_NEAR(irradianceIn(with(scene, {"Glow.alpha=0.25"})), 3 * 0.75 + 3 * pi * 0.25, 0.05);
    }

    void aSmallSunInAnImageIsFound() {
        // One bright texel, 45 degrees up towards +Y, in a sky that is slightly negative as real ones are.
        Picture sky{256, 128, std::vector(std::size_t(256) * 128, glm::vec4(-0.01))};
        sky.pixels[32 * 256 + 64] = glm::vec4(5000);
        const Scratch scratch;
        const Scene scene = with(
            floorUnder(R"({"type": "box", "name": "Wall", "position": [0, -1, 1]})"),
            {"world.environment=image", "world.image=" + writeImage(scratch / "sky.exr", sky, 3, "float").string()});
        const double theta = pi * 32.5 / 128, expected = 5000 * pi / 128 * pi / 128 * std::sin(theta) * std::cos(theta);
        COMPARE_NEAR(irradianceIn(scene), expected, 0.01 * expected);
        COMPARE_NEAR(irradianceIn(with(scene, {"Wall.position=0,1,1"})), 0, 1e-6);
        COMPARE_NEAR(irradianceIn(with(scene, {"Wall.position=-1,0,1", "world.rotation=90"})), 0, 1e-6);
    }

    void whiteThingsVanishInAFurnace_data() {
        QTest::addColumn<QStringList>("settings");
        for (const char* roughness : {"M.roughness=0", "M.roughness=0.3", "M.roughness=1"}) {
            QTest::addRow("plastic %s", roughness) << QStringList{roughness};
            QTest::addRow("metal %s", roughness) << QStringList{roughness, "M.metallic=1"};
        }
        QTest::newRow("Lambert") << QStringList{"M.ior=1"};
        QTest::newRow("glass") << QStringList{"M.roughness=0", "M.transmission=1"};
        QTest::newRow("glass of air") << QStringList{"M.roughness=0", "M.transmission=1", "M.ior=1"};
    }

    void whiteThingsVanishInAFurnace() {
        QFETCH(const QStringList, settings);
        Scene scene = furnace();
        for (const QString& setting : settings)
            scene = with(scene, {setting.toStdString()});
        COMPARE_NEAR(meanOf(renderScene(scene).picture).g, 1, 0.01);
    }

    void glassReflectsAsFresnelSays() {
        const Scene scene = with(floorUnder(""), {"world.environment=uniform", "White.roughness=0",
                                                  "White.base_color=0,0,0", "White.transmission=1", "White.ior=2"});
        COMPARE_NEAR(meanOf(renderScene(scene).picture).g, 1.0 / 9, 0.002);
    }

    /// In a closed room that emits 1 and reflects half, depth N sees 1 + 1/2 + ... + 1/2^N.
    void depthCountsTheSurfacesThatAreLit() {
        const Scene room = sceneFrom(R"("render": {"width": 16, "height": 16, "samples": 256},
            "materials": [{"name": "M", "base_color": [0.5, 0.5, 0.5], "ior": 1, "emission": [1, 1, 1]}],
            "nodes": [{"type": "box", "materials": ["M"]}, {"type": "camera"}])");
        for (const int depth : {1, 2, 3, 30})
            COMPARE_NEAR(meanOf(renderScene(with(room, {"render.depth=" + std::to_string(depth)})).picture).g,
                         2 - std::pow(0.5, depth), 0.006);
        COMPARE_NEAR(meanOf(renderScene(with(room, {"render.depth=30", "render.clamp=1e-9"})).picture).g, 1.5, 0.006);
    }

    void noLightLeaksIntoAClosedRoom() {
        const Scene room = sceneFrom(R"("render": {"width": 32, "height": 32}, "world": {"environment": "uniform"},
            "nodes": [{"type": "box", "position": [3, 4, 5], "rotation": [10, 20, 30]},
                      {"type": "camera", "position": [3, 4, 5], "focal_length": 10}])");
        QCOMPARE_LT(meanOf(renderScene(room).picture).g, 1e-5);
    }

    void aSceneLooksTheSameAtAnyScale() {
        const Scene scene = sceneFrom(R"("render": {"width": 24, "height": 24}, "world": {"environment": "studio"},
            "materials": [{"name": "Glass", "transmission": 1, "roughness": 0}, {"name": "Glow", "emission": [9, 9, 9]}],
            "nodes": [{"type": "group", "name": "All", "rotation": [5, 10, 15]},
                      {"type": "plane", "parent": "All", "size": [50, 50]},
                      {"type": "sphere", "parent": "All", "position": [0, 0, 0.5], "materials": ["Glass"]},
                      {"type": "box", "parent": "All", "position": [1.2, 0, 0.5], "materials": ["Glow"]},
                      {"type": "camera", "parent": "All", "position": [0, 0, 5]}])");
        const double usual = meanOf(renderScene(scene).picture).g;
        for (const char* scale :
             {"All.scale=1e-6,1e-6,1e-6", "All.scale=0.001,0.001,0.001", "All.scale=1000,1000,1000"})
            COMPARE_NEAR(meanOf(renderScene(with(scene, {scale})).picture).g, usual, 0.003 * usual);
    }

    void aFarCameraSeesNoSelfShadowing() {
        const Scene scene = sceneFrom(R"("render": {"width": 16, "height": 16, "depth": 1},
            "materials": [{"name": "White", "base_color": [1, 1, 1], "ior": 1}],
            "nodes": [{"type": "box", "rotation": [30, 0, 0], "position": [300, 200, 0], "materials": ["White"]},
                      {"type": "sun_light", "rotation": [30, 0, 0], "angle": 0},
                      {"type": "camera", "position": [300, 199.75, 1000], "projection": "orthographic",
                       "orthographic_size": 0.5}])");
        for (const glm::vec4 pixel : renderScene(scene).picture.pixels)
            COMPARE_NEAR(pixel.g, 3 / pi, 1e-3);
    }
};

QTEST_GUILESS_MAIN(LightingTest)
#include "lighting_test.moc"
