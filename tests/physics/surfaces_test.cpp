#include "render/engine/final_render.h"
#include "render/image/export.h"
#include "tests/support/images.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch.h"

#include <numbers>

using namespace raystage;

namespace {

/// A matte square that exactly fills four pixels. Under its sun of pi, radiance equals the colour.
Scene card() {
    return sceneFrom(R"("render": {"width": 2, "height": 2, "filter": "box", "samples": 1024, "depth": 1},
        "world": {"backdrop": "transparent"},
        "materials": [{"name": "M", "base_color": [1, 1, 1], "ior": 1}, {"name": "Grey", "ior": 1}],
        "nodes": [{"type": "plane", "name": "Card", "materials": ["M"]},
                  {"type": "plane", "name": "Behind", "position": [0, 0, -1], "materials": ["Grey"], "visible": false},
                  {"type": "sun_light", "name": "Sun", "strength": 3.14159265, "angle": 0},
                  {"type": "camera", "name": "Eye", "position": [0, 0, 5], "projection": "orthographic",
                   "orthographic_size": 2}])");
}

Picture pictureOf(const Scene& scene, const std::vector<std::string>& changes = {}) {
    return renderScene(with(scene, changes)).picture;
}

} // namespace

class SurfacesTest : public QObject {
    Q_OBJECT

    std::string imageOf(const Picture& values) {
        return writeImage(scratch_ / (std::to_string(++images_) + ".png"), values);
    }

    /// White in its top left quarter, and clear black elsewhere.
    std::string cornerImage() {
        Picture picture{64, 64};
        for (int at = 0; at < 64 * 64; ++at)
            picture.pixels.emplace_back(at % 64 < 32 && at / 64 < 32);
        return imageOf(picture);
    }

    Scratch scratch_;
    int images_ = 0;

private slots:
    void colorMapsAreSrgbAndMultiplyTheColor() {
        const std::string map = "M.base_color_map=" + imageOf({1, 1, {{128 / 255.0, 1, 0, 0.5}}});
        const glm::dvec4 mean = meanOf(pictureOf(card(), {map, "M.base_color=1,0.5,1"}));
        COMPARE_NEAR(distance(mean, glm::dvec4(0.2159, 0.5, 0, 1)), 0, 1e-3);
    }

    void mapsLieAsTheirSlotSays() {
        const Scene scene = with(card(), {"M.base_color_map=" + cornerImage()});
        const auto brightPixels = [&](const std::vector<std::string>& changes) {
            QString pattern;
            for (const glm::vec4 pixel : pictureOf(scene, changes).pixels)
                pattern += pixel.g > 0.9 ? '#' : (pixel.g < 0.1 ? '.' : '?');
            return pattern;
        };
        QCOMPARE(brightPixels({}), "#...");
        QCOMPARE(brightPixels({"M.base_color_map_offset=0.5,0"}), ".#..");
        QCOMPARE(brightPixels({"M.base_color_map_rotation=90"}), ".#..");
        QCOMPARE(brightPixels({"M.base_color_map_scale=0.5,1"}), "##..");
        QCOMPARE(brightPixels({"M.base_color_map_offset=-1,0", "M.base_color_map_wrap_u=clamp"}), "##..");
        QCOMPARE(brightPixels({"M.base_color_map_offset=0,1", "M.base_color_map_wrap_v=mirror"}), "..#.");
    }

    void cutOutsShowWhatIsBehindAndCostNoDepth() {
        const Scene scene =
            with(card(), {"M.alpha_map=" + cornerImage(), "M.alpha_map_channel=alpha", "M.alpha_cutoff=0.5"});
        const Picture alone = pictureOf(scene);
        COMPARE_NEAR(pixelAt(alone, 0, 0).a, 1, 0.01);
        COMPARE_NEAR(pixelAt(alone, 1, 1).a, 0, 0.01);
        COMPARE_NEAR(pixelAt(pictureOf(scene, {"Behind.visible=true"}), 1, 1).g, 0.8, 0.01);
    }

    void normalMapsTiltTheLight() {
        // 30 degrees towards +U and then towards +V, under a sun that stands 30 degrees towards +X and then +Y.
        const float sine = 0.75f, cosine = 0.5f + std::numbers::sqrt3_v<float> / 4;
        const Scene alongU =
            with(card(), {"M.normal_map=" + imageOf({1, 1, {{sine, 0.5, cosine, 1}}}), "Sun.rotation=0,30,0"});
        COMPARE_NEAR(meanOf(pictureOf(alongU)).g, 1, 0.01);
        COMPARE_NEAR(meanOf(pictureOf(alongU, {"Card.scale=-1,1,1"})).g, 0.5, 0.01);
        COMPARE_NEAR(meanOf(pictureOf(alongU, {"M.normal_strength=0"})).g, std::numbers::sqrt3 / 2, 0.01);
        const Scene alongV =
            with(card(), {"M.normal_map=" + imageOf({1, 1, {{0.5, sine, cosine, 1}}}), "Sun.rotation=-30,0,0"});
        COMPARE_NEAR(meanOf(pictureOf(alongV)).g, 1, 0.01);
        COMPARE_NEAR(meanOf(pictureOf(alongV, {"Card.scale=-1,1,1"})).g, 1, 0.01);
    }

    void aMirrorWithSteepNormalsIsNotBlack() {
        const Picture picture =
            pictureOf(card(), {"M.normal_map=" + imageOf({1, 1, {{0.9, 0.5, 0.8, 1}}}), "M.metallic=1", "M.roughness=0",
                               "world.environment=uniform", "Sun.visible=false"});
        COMPARE_NEAR(meanOf(picture).g, 1, 0.01);
    }

    void halfCoveredPixelsHaveHalfAlpha() {
        const Picture picture = pictureOf(card(), {"Sun.visible=false", "M.emission=1,1,1", "Card.size=1,2"});
        QVERIFY(pixelAt(picture, 0, 0) == glm::vec4(0.5));
        exportPicture(picture, scratch_ / "half.png", {});
        QVERIFY(glm::ivec4(pixelAt(readImage(scratch_ / "half.png"), 0, 0) * 255.0f + 0.5f) ==
                glm::ivec4(255, 255, 255, 128));
    }

    void filtersSpreadAnEdgeAsTheyShould() {
        // The share of each filter that lies more than half a pixel to one side.
        const Scene edge = with(card(), {"Card.size=20,20", "Card.position=10,0,0"});
        COMPARE_NEAR(pixelAt(pictureOf(edge), 0, 0).a, 0, 0.005);
        COMPARE_NEAR(pixelAt(pictureOf(edge, {"render.filter=tent"}), 0, 0).a, 0.125, 0.005);
        COMPARE_NEAR(pixelAt(pictureOf(edge, {"render.filter=gaussian"}), 0, 0).a, 0.103, 0.005);
    }

    void theGroundShowsOnlyItsShadows() {
        // The card hangs over the right half of the picture, and its shadow falls on the top left pixel.
        const Scene scene =
            with(card(), {"world.ground=true", "Card.size=1,1", "Card.position=0.5,0.5,1", "Sun.rotation=0,45,0"});
        const Picture clear = pictureOf(scene);
        COMPARE_NEAR(distance(pixelAt(clear, 0, 0), glm::vec4(0, 0, 0, 1)), 0, 0.005);
        COMPARE_NEAR(pixelAt(clear, 0, 1).a, 0, 0.005);
        const Picture onGrey = pictureOf(scene, {"world.backdrop=color", "world.backdrop_color=0.5,0.5,0.5"});
        COMPARE_NEAR(distance(pixelAt(onGrey, 0, 0), glm::vec4(0, 0, 0, 1)), 0, 0.005);
        COMPARE_NEAR(distance(pixelAt(onGrey, 0, 1), glm::vec4(0.5, 0.5, 0.5, 1)), 0, 0.005);
        for (const glm::vec4 pixel : pictureOf(scene, {"Card.visible=false", "world.environment=studio"}).pixels)
            QVERIFY(pixel == glm::vec4(0));
    }

    void aFlatModelOnTheGroundIsSeenWhole() {
        for (const glm::vec4 pixel : pictureOf(card(), {"world.ground=true", "Card.size=3,3"}).pixels)
            COMPARE_NEAR(distance(pixel, glm::vec4(1)), 0, 1e-3);
    }

    void noMeshMakesAPixelUnsound() {
        const MeshData odd{.positions = {{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}, {0, 1, 0}, {1e30, 0, 0}, {0, 0, 1e-30}},
                           .normals = {{NAN, 0, 0}, {0, 0, 0}, {INFINITY, 0, 1}, {0, 0, -1}, {0, 0, 1}, {0, 0, 1}},
                           .uvs = {{NAN, 0}, {1e30, -1e30}, {INFINITY, 0}, {0, 0}, {0, 0}, {0, 0}},
                           .triangles = {{0, 1, 2}, {1, 2, 3}, {0, 0, 0}, {0, 4, 2}, {0, 5, 3}}};
        Scene scene =
            with(card(), {"Card.visible=false", "world.environment=studio", "M.emission=1,1,1", "M.transmission=0.5",
                          "M.normal_map=" + cornerImage(), "M.emission_map=" + cornerImage(), "render.depth=6"});
        Entity node(Kind::Mesh, scene.nextId());
        node.set(keys::shape::mesh, Mesh(odd)).set(keys::shape::materials, {named(scene, "M").id});
        scene = applyEdits(scene, {Add{node}}).scene;
        for (const char* mode : {"render.mode=path", "render.mode=solid"}) {
            const glm::dvec4 mean = meanOf(pictureOf(scene, {mode}));
            QVERIFY(std::isfinite(mean.r + mean.g + mean.b));
            COMPARE_NEAR(mean.a, 0.5, 1.0 / 16); // Solid mode finds an edge to one sample in 16
        }
    }
};

QTEST_GUILESS_MAIN(SurfacesTest)
#include "surfaces_test.moc"
