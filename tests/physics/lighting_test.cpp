#include "tests/support/images.h"
#include "tests/support/rendering.h"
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
    return pi * brightnessOf(scene);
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
        row("disc", R"("type": "area_light", "shape": "disc", "size": [3, 3])", 100 / (pi * (4 + 2.25)));
        row("behind an area", R"("type": "area_light", "rotation": [180, 0, 0])", 0);
        row("emissive square", R"("type": "plane", "materials": ["Glow"])", 3 * irradianceFromSquare(2, 2));
        row("mirrored emissive square", R"("type": "plane", "scale": [-2, 2, 1], "materials": ["Glow"])",
            3 * irradianceFromSquare(4, 2));
        row("emissive ball", R"("type": "sphere", "materials": ["Glow"])", 3 * pi * 0.25 / 4);
        row("emissive ball of triangles", R"("type": "sphere", "exact": false, "materials": ["Glow"])",
            3 * pi * 0.25 / 4);
        // Its near face hides all the others.
        row("emissive box", R"("type": "box", "materials": ["Glow"])", 3 * irradianceFromSquare(1, 1.5));
        row("inside an emissive box", R"("type": "box", "scale": [9, 9, 9], "materials": ["Glow"])", 3 * pi);
        // Seen along its axis, a spheroid fills a cone with sin^2 = a^2 / (a^2 + d^2 - c^2).
        row("emissive spheroid", R"("type": "sphere", "scale": [3, 3, 1], "materials": ["Glow"])", 3 * pi * 2.25 / 6);
    }

    void lightsGiveTheirIrradiance() {
        QFETCH(const QString, node);
        QFETCH(const double, irradiance);
        const Scene scene = floorUnder(node.toStdString());
        COMPARE_NEAR(irradianceIn(scene), irradiance, 0.005 * irradiance);
        COMPARE_NEAR(irradianceIn(with(scene, {"render.strategy=lights"})), irradiance, 0.005 * irradiance);
    }

    void temperatureKeepsTheLuminance() {
        const glm::dvec4 light =
            meanOf(pictureOf(floorUnder(R"({"type": "sun_light", "use_temperature": true, "temperature": 3000})")));
        COMPARE_NEAR(pi * dot(light, glm::dvec4(0.2126, 0.7152, 0.0722, 0)), 3, 0.01);
        COMPARE_NEAR(light.g / light.r, 0.48, 0.02);
    }

    void theSkyIsBlueAndItsSunCastsTheShadow() {
        const Scene day = with(floorUnder(R"({"type": "box", "name": "Wall", "position": [0, 3, 3]})"),
                               {"world.environment=sky", "world.sun_elevation=45"});
        const glm::dvec4 sunny = meanOf(pictureOf(day)), shaded = meanOf(pictureOf(day, {"world.rotation=180"}));
        COMPARE_NEAR(sunny.g, 0.8, 0.2);
        COMPARE_NEAR(shaded.g / sunny.g, 0.25, 0.12);
        QCOMPARE_GT(shaded.b, 1.3 * shaded.r);
        const glm::dvec4 lowSun = meanOf(pictureOf(day, {"world.sun_elevation=8"})) -
                                  meanOf(pictureOf(day, {"world.sun_elevation=8", "Wall.position=0,-4,0.56"}));
        QCOMPARE_GT(lowSun.r, 1.5 * lowSun.b);
    }

    void everyStrategyGivesOnePicture() {
        const Scene scene = sceneFrom(R"("render": {"width": 4, "height": 4, "samples": 131072, "depth": 5},
            "world": {"environment": "studio", "strength": 0.4},
            "materials": [{"name": "Glow", "emission": [2, 2, 2], "emission_map": {"pattern": "checker"}},
                          {"name": "Frost", "transmission": 1, "roughness": 0.7},
                          {"name": "Lacquer", "metallic": 1, "coat": 1, "coat_roughness": 0.3}],
            "nodes": [{"type": "plane", "size": [9, 9]},
                      {"type": "sphere", "position": [0.6, 0, 0.5], "materials": ["Frost"]},
                      {"type": "torus", "position": [-0.6, 0, 0.2], "materials": ["Lacquer"]},
                      {"type": "sphere", "position": [0, 2, 1], "scale": [2, 1, 0.5], "materials": ["Glow"]},
                      {"type": "box", "position": [-2, 0, 1], "materials": ["Glow"]},
                      {"type": "area_light", "position": [1, -1, 3], "shape": "disc", "size": [2, 1], "power": 20},
                      {"type": "spot_light", "position": [0, 0, 5], "radius": 0.8},
                      {"type": "sun_light", "angle": 40, "strength": 0.5},
                      {"type": "camera", "position": [0, 0, 3]}])");
        const Picture combined = pictureOf(scene);
        for (const char* strategy : {"render.strategy=lights", "render.strategy=surfaces"}) {
            const Picture alone = pictureOf(scene, {strategy});
            QVERIFY(alone.pixels != combined.pixels);
            COMPARE_NEAR(meanOf(alone).g / meanOf(combined).g, 1, 0.005);
            for (std::size_t at = 0; at < 16; ++at)
                COMPARE_NEAR(alone.pixels[at].g / combined.pixels[at].g, 1, 0.03);
        }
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
        QTest::addColumn<QString>("settings");
        for (const char* roughness : {"0", "0.3", "1"})
            for (const char* settings :
                 {"M.metallic=0", "M.metallic=1", "M.transmission=1", "M.coat=1 M.sheen=1 M.anisotropy=0.7"})
                QTest::addRow("%s, roughness %s", settings, roughness)
                    << QString("%1 M.roughness=%2").arg(settings, roughness);
        for (const char* settings :
             {"M.model=lambert", "M.roughness=0 M.transmission=1 M.ior=1", "M.transmission=1 M.thin_walled=true"})
            QTest::newRow(settings) << settings;
    }

    void whiteThingsVanishInAFurnace() {
        QFETCH(const QString, settings);
        COMPARE_NEAR(brightnessOf(furnace(), wordsOf(settings)), 1, 0.01);
    }

    void glassReflectsAsFresnelSays() {
        const Scene scene = with(floorUnder(""), {"world.environment=uniform", "White.roughness=0",
                                                  "White.base_color=0,0,0", "White.transmission=1", "White.ior=2"});
        COMPARE_NEAR(brightnessOf(scene), 1.0 / 9, 0.002);
    }

    /// In a closed room that emits 1 and reflects half, depth N sees 1 + 1/2 + ... + 1/2^N.
    void depthCountsTheSurfacesThatAreLit() {
        const Scene room = sceneFrom(R"("render": {"width": 16, "height": 16, "samples": 256},
            "materials": [{"name": "M", "base_color": [0.5, 0.5, 0.5], "ior": 1, "emission": [1, 1, 1]}],
            "nodes": [{"type": "box", "materials": ["M"]}, {"type": "camera"}])");
        for (const int depth : {1, 2, 3, 30})
            COMPARE_NEAR(brightnessOf(with(room, {"render.depth=" + std::to_string(depth)})), 2 - std::pow(0.5, depth),
                         0.006);
        COMPARE_NEAR(brightnessOf(with(room, {"render.depth=30", "render.clamp=1e-9"})), 1.5, 0.006);
    }

    void noLightLeaksIntoAClosedRoom() {
        const Scene room = sceneFrom(R"("render": {"width": 32, "height": 32}, "world": {"environment": "uniform"},
            "nodes": [{"type": "box", "position": [3, 4, 5], "rotation": [10, 20, 30]},
                      {"type": "camera", "position": [3, 4, 5], "focal_length": 10}])");
        QCOMPARE_LT(brightnessOf(room), 1e-5);
    }

    void aSceneLooksTheSameAtAnyScale() {
        const Scene scene = sceneFrom(R"("render": {"width": 24, "height": 24}, "world": {"environment": "studio"},
            "materials": [{"name": "Glass", "transmission": 1, "roughness": 0}, {"name": "Glow", "emission": [9, 9, 9]}],
            "nodes": [{"type": "group", "name": "All", "rotation": [5, 10, 15]},
                      {"type": "plane", "parent": "All", "size": [50, 50]},
                      {"type": "sphere", "parent": "All", "position": [0, 0, 0.5], "materials": ["Glass"]},
                      {"type": "box", "parent": "All", "position": [1.2, 0, 0.5], "materials": ["Glow"]},
                      {"type": "camera", "parent": "All", "position": [0, 0, 5]}])");
        const double usual = brightnessOf(scene);
        for (const char* scale :
             {"All.scale=1e-6,1e-6,1e-6", "All.scale=0.001,0.001,0.001", "All.scale=1000,1000,1000"})
            COMPARE_NEAR(brightnessOf(with(scene, {scale})), usual, 0.003 * usual);
    }

    void aFarCameraSeesNoSelfShadowing() {
        const Scene scene = sceneFrom(R"("render": {"width": 16, "height": 16, "depth": 1},
            "materials": [{"name": "White", "base_color": [1, 1, 1], "ior": 1}],
            "nodes": [{"type": "box", "rotation": [30, 0, 0], "position": [300, 200, 0], "materials": ["White"]},
                      {"type": "sun_light", "rotation": [30, 0, 0], "angle": 0},
                      {"type": "camera", "position": [300, 199.75, 1000], "projection": "orthographic",
                       "orthographic_size": 0.5}])");
        for (const glm::vec4 pixel : pictureOf(scene).pixels)
            COMPARE_NEAR(pixel.g, 3 / pi, 1e-3);
    }
};

QTEST_GUILESS_MAIN(LightingTest)
#include "lighting_test.moc"
