// Imports whose fault shows only in the picture.
#include "tests/plugins/import_test.h"

#include "plugins/host/import.h"
#include "tests/support/images.h"
#include "tests/support/rendering.h"
#include "tests/support/scratch.h"

namespace raystage {
namespace {

struct Tile {
    std::string statements;
    std::string normal = "0 1 0";
    bool hasMirroredUvs = false;
};

/// A matte square that fills the view, lit from +X at 45 degrees.
Picture pictureOf(const Scratch& scratch, const Tile& tile) {
    scratch.write("tile.mtl", "newmtl Tile\nKd 1\nKs 0\n" + tile.statements);
    const std::string uvs =
        tile.hasMirroredUvs ? "vt 1 0\nvt 0 0\nvt 0 1\nvt 1 1\n" : "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n";
    const Scene model =
        importModel(scratch.write("tile.obj", "mtllib tile.mtl\nv -1 0 1\nv 1 0 1\nv 1 0 -1\nv -1 0 -1\n" + uvs +
                                                  "vn " + tile.normal + "\nusemtl Tile\nf 1/1/1 2/2/1 3/3/1 4/4/1\n"))
            .scene;
    Entity camera(Kind::Camera, model.nextId()), sun(Kind::SunLight, model.nextId() + 1);
    camera.set(keys::node::position, {0, 0, 5})
        .set(keys::camera::projection, Projection::Orthographic)
        .set(keys::camera::orthographicSize, 1.5);
    sun.set(keys::node::rotation, {0, 45, 0});
    return pictureOf(applyEdits(model, {Add{camera}, Add{sun}}).scene,
                     {"render.width=32", "render.height=32", "render.samples=16", "render.depth=1",
                      "world.environment=none", "world.backdrop=transparent"});
}

double brightnessOf(const Scratch& scratch, const Tile& tile) {
    return meanOf(pictureOf(scratch, tile)).g;
}

void paint(const std::filesystem::path& file, const std::function<glm::vec4(float u)>& color) {
    constexpr int size = 64;
    Picture picture{size, size};
    for (int pixel = 0; pixel < size * size; ++pixel)
        picture.pixels.push_back(color(float(pixel % size) / (size - 1)));
    writeImage(file, picture);
}

} // namespace

void ImportTest::bumpMapsAreToldApartByContent() {
    // Each name says the opposite of what the image holds.
    const Scratch scratch;
    paint(scratch / "height.png", [](float) { return glm::vec4(0.5, 0.5, 1, 1); });
    paint(scratch / "normal.png", [](float u) { return glm::vec4(u, u, u, 1); });
    const double plain = brightnessOf(scratch, {});
    COMPARE_NEAR(brightnessOf(scratch, {"map_Bump -bm 0.5 height.png"}), plain, 0.01 * plain);
    // The ramp rises towards the light by 1 in 8, so it leans away from it.
    const double leaning = brightnessOf(scratch, {.normal = "-0.125 1 0"});
    QCOMPARE_LT(leaning, 0.9 * plain);
    COMPARE_NEAR(brightnessOf(scratch, {"map_Bump -bm 0.5 normal.png"}), leaning, 0.03 * plain);
}

void ImportTest::normalMapsFollowMirroredUvs() {
    const Scratch scratch;
    paint(scratch / "tilt.png", [](float) { return glm::vec4(0.64, 0.5, 0.98, 1); });
    for (const bool isMirrored : {false, true}) {
        const double real = brightnessOf(scratch, {.normal = isMirrored ? "-0.28 0.96 0" : "0.28 0.96 0"});
        COMPARE_NEAR(brightnessOf(scratch, {"norm tilt.png", "0 1 0", isMirrored}), real, 0.03 * real);
    }
}

void ImportTest::factorsAreLinearAndTexelsAreSrgb() {
    const Scratch scratch;
    paint(scratch / "grey.png", [](float) { return glm::vec4(glm::vec3(128 / 255.0), 1); });
    const double factor = brightnessOf(scratch, {"Kd 0.216"});
    COMPARE_NEAR(factor, 0.216 * brightnessOf(scratch, {}), 0.002);
    COMPARE_NEAR(brightnessOf(scratch, {"map_Kd grey.png"}), factor, 0.002);
}

void ImportTest::alphaDoesNotDarkenItsTexel() {
    const Scratch scratch;
    paint(scratch / "veil.png", [](float) { return glm::vec4(1, 1, 1, 0.5); });
    const glm::dvec4 veil = meanOf(pictureOf(scratch, {"map_Kd veil.png\nmap_d veil.png"}));
    COMPARE_NEAR(veil.a, 0.5, 0.02);
    COMPARE_NEAR(veil.g / veil.a, brightnessOf(scratch, {}), 0.02);
}

} // namespace raystage
