#include "scenegraph/io/scene_file.h"
#include "scenegraph/staging/stage.h"
#include "tests/support/rendering.h"

#include <glm/trigonometric.hpp>

using namespace raystage;

namespace {

/// One ray, which meets the origin of a floor at 45 degrees. The lamp is 5 m away, where L = (0, 0.6, 0.8).
Scene lesson() {
    return sceneFrom(R"("render": {"mode": "whitted", "width": 1, "height": 1, "rays_per_pixel": 1},
        "world": {"ambient": [0.3, 0.3, 0.3]},
        "materials": [
            {"name": "M", "model": "phong", "base_color": [0.5, 0.5, 0.5], "ambient": [0.2, 0.2, 0.2],
             "specular_color": [0.4, 0.4, 0.4], "shininess": 10, "emission": [0.05, 0.05, 0.05]},
            {"name": "Glow", "model": "phong", "base_color": [0, 0, 0], "ambient": [0, 0, 0],
             "specular_color": [0, 0, 0], "emission": [0.9, 0.9, 0.9]},
            {"name": "Shade", "model": "phong", "base_color": [1, 0.25, 1], "ior": 1}],
        "nodes": [
            {"type": "plane", "name": "Floor", "materials": ["M"]},
            {"type": "spot_light", "name": "Lamp", "position": [0, 3, 4], "angle": 180, "classic": true,
             "ambient": [0.1, 0.1, 0.1], "diffuse": [0.7, 0.7, 0.7], "specular": [0.6, 0.6, 0.6]},
            {"type": "box", "name": "Blocker", "position": [0, 1.5, 2], "size": [3, 3, 0.1], "scale": [0.1, 0.1, 1],
             "visible": false, "materials": ["Shade"]},
            {"type": "sphere", "name": "Above", "position": [0, 9, 9], "materials": ["Glow"]},
            {"type": "sphere", "name": "Below", "position": [0, 5.3452, -10], "radius": 0.02, "materials": ["Glow"]},
            {"type": "camera", "name": "Eye", "position": [0, -2, 2], "rotation": [45, 0, 0]}])");
}

constexpr double emission = 0.05, globalAmbient = 0.3 * 0.2, lightAmbient = 0.1 * 0.2, diffuse = 0.8 * 0.7 * 0.5;
const double slant = std::sqrt(0.5); // V = (0, -slant, slant)
const double specular = std::pow((0.8 + slant) / std::hypot(0.6 - slant, 0.8 + slant), 10) * 0.6 * 0.4;
const double lamp = lightAmbient + diffuse + specular, local = emission + globalAmbient + lamp;

Scene example(const std::string& name) {
    const LoadedScene loaded = loadScene(RAYSTAGE_EXAMPLES "/" + name + ".raystage");
    if (!loaded.warnings.empty())
        throw Error("{}", loaded.warnings.front());
    return with(loaded.scene, {"render.width=96", "render.height=54"});
}

} // namespace

class WhittedTest : public QObject {
    Q_OBJECT

private slots:
    void aPixelEqualsTheFormula_data() {
        QTest::addColumn<double>("expected");
        const auto row = [](const char* changes, double expected) { QTest::newRow(changes) << expected; };
        row("render.depth=1", local);
        row("render.show_ambient=false", emission + diffuse + specular);
        row("render.show_diffuse=false", local - diffuse);
        row("render.show_specular=false", local - specular);
        row("M.highlight=reflection", local - specular + std::pow(1.4 * slant, 10) * 0.6 * 0.4);
        row("M.shininess=0", local - specular + 0.6 * 0.4);
        row("Lamp.attenuation=0.5,0.2,0.04", emission + globalAmbient + lamp / 2.5);
        row("Lamp.exponent=3", emission + globalAmbient + lamp * 0.512);
        row("Lamp.angle=74", local); // the point is 36.87 degrees off the axis
        row("Lamp.angle=73.5", emission + globalAmbient);
        row("Lamp.position=0,3,-4 Lamp.rotation=180,0,0 render.show_shadows=false", local - diffuse - specular);
        row("Lamp.diffuse=9,9,9", 1);

        row("Blocker.visible=true", local - diffuse - specular);
        row("Blocker.visible=true render.show_shadows=false", local);
        row("Blocker.visible=true Shade.transmission=1", local - 0.75 * (diffuse + specular));
        row("Blocker.visible=true Shade.alpha=0.5", local - 0.75 * (diffuse + specular));

        row("M.reflectivity=0.25", 0.75 * local + 0.25 * 0.9);
        row("M.reflectivity=0.25 Lamp.diffuse=9,9,9 Glow.emission=5,5,5 Lamp.position=0,0,1", 1);
        row("M.reflectivity=0.25 Above.visible=false", 0.75 * local);
        row("M.reflectivity=0.25 render.depth=1", local);
        row("M.reflectivity=0.25 render.show_reflection=false", local);

        // Glass of index 1.5 reflects 0.05024 at 45 degrees, and bends the rest to 28.13 degrees, where Below is.
        constexpr double fresnel = 0.05024;
        const double through = (1 - fresnel) * slant * 0.9;
        row("M.transmission=1", fresnel * 0.9 + through);
        row("M.transmission=0.4 Above.visible=false", 0.6 * local + 0.4 * through);
        row("M.transmission=1 M.ior=1.45 Above.visible=false", 0);
        row("M.transmission=1 render.show_refraction=false", fresnel * 0.9 + (1 - fresnel) * local);
        row("M.transmission=1 Floor.rotation=180,0,0", 0.9); // from inside, past the critical angle
        row("M.alpha=0.25 Below.position=0,5,-5 render.depth=1", 0.25 * local + 0.75 * 0.9);
    }

    void aPixelEqualsTheFormula() {
        QFETCH(const double, expected);
        COMPARE_NEAR(brightnessOf(lesson(), wordsOf(QTest::currentDataTag())), expected, 1e-4);
    }

    void raysLieOnAGrid() {
        // A glowing floor covers the left 30% of the pixel.
        const Scene scene =
            with(lesson(), wordsOf("Eye.position=0,0,1 Eye.rotation=0,0,0 Eye.projection=orthographic "
                                   "Eye.orthographic_size=1 Floor.position=-1.2,0,0 Floor.materials=Glow"));
        COMPARE_NEAR(brightnessOf(applyEdits(scene, {Set{Id::Render, &keys::render::raysPerPixel}}).scene), 0.9 / 3,
                     1e-6);
        COMPARE_NEAR(brightnessOf(scene, {"render.rays_per_pixel=4"}), 0.9 / 2, 1e-6);
        COMPARE_NEAR(brightnessOf(scene, {"render.rays_per_pixel=10"}), 0.9 / 4, 1e-6);
    }

    void theSpheresImageGainsReflectionsAtDepthThree() {
        // A narrow look at the sphere's image in the mirror.
        const Scene scene = with(example("mirrors"), {"Camera.focal_length=900", "Camera.shift=1.76,0.56"});
        const Picture one = pictureOf(scene, {"render.depth=1"}), two = pictureOf(scene, {"render.depth=2"});
        const Scene matte = with(scene, {"Red lacquer.reflectivity=0"});
        QCOMPARE_LT(meanOf(one).r, meanOf(one).b);
        QCOMPARE_GT(meanOf(two).r, 3 * meanOf(two).b);
        QVERIFY(two.pixels == pictureOf(matte, {"render.depth=2"}).pixels);
        QVERIFY(two.pixels == pictureOf(matte, {"render.depth=3"}).pixels);
        QCOMPARE_GT(brightnessOf(scene, {"render.depth=3"}), 2 * meanOf(two).g);
    }

    void switchingModeKeepsTheExposure_data() {
        QTest::addColumn<QString>("node");
        QTest::addColumn<QString>("changes");
        const auto light = [](const char* fields) {
            QTest::newRow(fields) << QString(R"({"position": [0, 0, 3], %1})").arg(fields) << "";
        };
        light(R"("type": "point_light", "power": 150)");
        light(R"("type": "spot_light", "power": 150, "blend": 1)");
        light(R"("type": "sun_light", "rotation": [40, 0, 0])");
        light(R"("type": "area_light", "power": 50, "shape": "disc")");
        light(R"("type": "plane", "materials": ["Glow"])");
        light(R"("type": "sphere", "radius": 1, "materials": ["Glow"])");
        for (const char* changes :
             {"world.environment=uniform", "world.environment=sky", "world.environment=studio",
              "world.environment=studio world.studio=window", "world.environment=studio M.metallic=1",
              "world.environment=studio M.model=phong M.ambient=0.8,0.8,0.8",
              "world.environment=studio M.coat=1 M.sheen=1", "world.environment=studio M.model=oren_nayar"})
            QTest::newRow(changes) << R"({"type": "group"})" << changes;
    }

    void switchingModeKeepsTheExposure() {
        QFETCH(const QString, node);
        QFETCH(const QString, changes);
        const Scene scene = with(sceneFrom(R"("render": {"width": 16, "height": 16},
            "materials": [{"name": "M"}, {"name": "Glow", "emission": [4, 4, 4]}],
            "nodes": [{"type": "plane", "size": [9, 9], "materials": ["M"]},
                      {"type": "camera", "position": [0, -2, 1.5], "rotation": [53, 0, 0]}, )" +
                                           node.toStdString() + "]"),
                                 wordsOf(changes));
        const double stops = std::log2(brightnessOf(scene, {"render.mode=whitted"}) / brightnessOf(scene));
        COMPARE_NEAR(stops, 0, 0.5);
    }

    void aFaintGlowStillCastsAShadow() {
        const Scene room = with(example("cornell"), {"render.mode=whitted"});
        COMPARE_NEAR(brightnessOf(room, {"White.emission=0.0001,0.0001,0.0001"}) / brightnessOf(room), 1, 0.01);
    }

    void aRoomIsNotLitByAllOfTheSky() {
        const Scene room =
            with(example("cornell"), wordsOf("Light.visible=false world.environment=uniform Camera.position=0,0.2,1.4 "
                                             "Camera.focal_length=20"));
        COMPARE_NEAR(std::log2(brightnessOf(room, {"render.mode=whitted"}) / brightnessOf(room)), 0, 1);
    }

    void aStagedModelHasFormAndAShadow() {
        const Scene bare =
            sceneFrom(R"("render": {"mode": "whitted", "width": 64, "height": 36, "view_transform": "raw"},
            "world": {"backdrop": "transparent"}, "nodes": [{"type": "box"}])");
        const Picture picture = pictureOf(applyEdits(bare, stage(bare)).scene);
        const float top = pixelAt(picture, 32, 7).g, front = pixelAt(picture, 27, 19).g,
                    side = pixelAt(picture, 38, 19).g;
        QVERIFY(top < 1 && top > 1.1 * front && front > 1.1 * side && side > 0.1);
        QCOMPARE(pixelAt(picture, 0, 0).a, 0);
        QCOMPARE_GT(std::ranges::count_if(picture.pixels, [](glm::vec4 p) { return p.g == 0 && p.a > 0.2; }), 20);
    }

    void everyExampleRendersInBothModes() {
        for (const char* name : {"mirrors", "cornell", "brdfs"})
            for (const char* mode : {"render.mode=path", "render.mode=whitted"})
                COMPARE_NEAR(brightnessOf(example(name), {mode, "render.samples=16"}), 0.3, 0.26);
    }
};

QTEST_GUILESS_MAIN(WhittedTest)
#include "whitted_test.moc"
