#include "render/image/export.h"
#include "scenegraph/model/primitives.h"
#include "tests/physics/card.h"

using namespace raystage;

class SurfacesTest : public QObject {
    Q_OBJECT

    Images images_;

private slots:
    void cutOutsShowWhatIsBehindAndCostNoDepth() {
        const Scene scene =
            with(card(), {"M.alpha_map=" + images_.corner(), "M.alpha_map_channel=alpha", "M.alpha_cutoff=0.5"});
        const Picture alone = pictureOf(scene);
        COMPARE_NEAR(pixelAt(alone, 0, 0).a, 1, 0.01);
        COMPARE_NEAR(pixelAt(alone, 1, 1).a, 0, 0.01);
        COMPARE_NEAR(pixelAt(pictureOf(scene, {"Behind.visible=true"}), 1, 1).g, 0.8, 0.01);
    }

    void partialCoverageHasLittleNoise() {
        for (const glm::vec4 pixel :
             pictureOf(card(), wordsOf("M.alpha=0.3 render.samples=64 Card.size=90,90 Card.position=20,0,0")).pixels)
            COMPARE_NEAR(pixel.a, 0.3, 1.0 / 64);
        COMPARE_NEAR(meanOf(pictureOf(card(), wordsOf("M.alpha=0.3 Grey.alpha=0.5 Behind.visible=true"))).a,
                     1 - 0.7 * 0.5, 0.02);
    }

    void aMirrorWithSteepNormalsIsNotBlack() {
        const std::vector<std::string> mirror =
            wordsOf("M.metallic=1 M.roughness=0 world.environment=uniform Sun.visible=false");
        COMPARE_NEAR(brightnessOf(with(card(), {"M.normal_map=" + images_.flat({0.9, 0.5, 0.8, 1})}), mirror), 1, 0.01);
        MeshData tilted = *meshOf(Entity(Kind::Plane));
        tilted.normals.assign(4, normalize(glm::vec3(1, 0, 1)));
        COMPARE_NEAR(brightnessOf(cardShapedAs(tilted), mirror), 1, 0.01);
    }

    void aCoarseSmoothSphereHasNoJaggedShadowEdge() {
        const Scene scene = with(
            card(),
            wordsOf(
                "Card.visible=false Ball.visible=true Ball.segments=16 Ball.rotation=70,10,0 Sun.rotation=0,75,20 "
                "render.width=48 render.height=48 render.samples=16 Eye.orthographic_size=1.2 world.ambient=0,0,0"));
        for (const char* mode : {"render.mode=path", "render.mode=whitted"}) {
            const Picture coarse = pictureOf(scene, {mode, "Ball.exact=false"}), exact = pictureOf(scene, {mode});
            for (std::size_t at = 0; at < exact.pixels.size(); ++at)
                COMPARE_NEAR(coarse.pixels[at].g, exact.pixels[at].g, 0.03);
        }
    }

    void glassAbsorbsOverItsThickness() {
        // Two metres of glass that keeps half of the green in each metre.
        const Scene scene = with(
            card(),
            wordsOf("Card.visible=false Ball.visible=true Sun.visible=false Eye.orthographic_size=0.01 render.depth=9 "
                    "world.environment=uniform M.transmission=1 M.roughness=0 M.absorption_color=1,0.5,1 "
                    "M.absorption_distance=1"));
        for (const char* mode : {"render.mode=path", "render.mode=whitted"}) {
            COMPARE_NEAR(brightnessOf(scene, {mode}), 0.25, 0.002);
            COMPARE_NEAR(brightnessOf(scene, {mode, "Eye.position=0,0,0"}), 0.5, 0.002);
            COMPARE_NEAR(brightnessOf(scene, {mode, "M.thin_walled=true"}), 1, 0.002);
        }
    }

    void aThinWallDoesNotBendLight() {
        // A small glowing card lies straight behind a slanted pane, which passes (1 - F) / (1 + F) of its light.
        const Scene scene = with(
            card(),
            wordsOf(
                "Behind.visible=true Behind.size=0.1,0.1 Grey.emission=1,1,1 Card.rotation=45,0,0 Sun.visible=false "
                "Eye.orthographic_size=0.01 M.transmission=1 M.roughness=0 M.ior=1.5"));
        COMPARE_NEAR(brightnessOf(scene, {"M.thin_walled=true"}), (1 - 0.05024) / (1 + 0.05024), 0.002);
        COMPARE_NEAR(brightnessOf(scene), 0, 0.002);
    }

    void halfCoveredPixelsHaveHalfAlpha() {
        const Scratch scratch;
        const Scene scene = with(card(), {"Sun.visible=false", "M.emission=1,1,1", "Card.size=1,2"});
        QVERIFY(pixelAt(renderScene(scene).picture, 0, 0) == glm::vec4(0.5));
        exportPicture(renderScene(scene).picture, scratch / "half.png", {});
        QVERIFY(round(pixelAt(readImage(scratch / "half.png"), 0, 0) * 255.0f) == glm::vec4(255, 255, 255, 128));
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

    void aFarObjectDoesNotLowerTheGround() {
        const Scene scene =
            with(card(), wordsOf("world.ground=true Card.size=1,1 Card.position=0.5,0.5,1 Sun.rotation=0,45,0"));
        const Picture picture = pictureOf(scene, {"Ball.visible=true", "Ball.position=100000,0,1"});
        COMPARE_NEAR(pixelAt(picture, 0, 0).a, 1, 0.005);
    }

    void aFlatModelOnTheGroundIsSeenWhole() {
        for (const glm::vec4 pixel : pictureOf(card(), {"world.ground=true", "Card.size=3,3"}).pixels)
            COMPARE_NEAR(distance(pixel, glm::vec4(1)), 0, 1e-3);
    }

    void noMeshMakesAPixelUnsound() {
        MeshData odd{.positions = {{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}, {0, 1, 0}, {1e30, 0, 0}, {0, 0, 1e-30}},
                     .normals = {{NAN, 0, 0}, {0, 0, 0}, {INFINITY, 0, 1}, {0, 0, -1}, {0, 0, 1}, {0, 0, 1}},
                     .uvs = {{NAN, 0}, {1e30, -1e30}, {INFINITY, 0}, {0, 0}, {0, 0}, {0, 0}},
                     .triangles = {{0, 1, 2}, {1, 2, 3}, {0, 0, 0}, {0, 4, 2}, {0, 5, 3}}};
        odd.colors.assign(6, glm::vec4(NAN));
        odd.colors[0] = glm::vec4(-INFINITY);
        const Scene scene =
            with(cardShapedAs(odd),
                 {"world.environment=studio", "M.emission=1,1,1", "M.transmission=0.5", "M.coat=0.5", "M.anisotropy=1",
                  "M.vertex_colors=true", "M.bump_map=noise", "M.roughness_map=checker",
                  "M.normal_map=" + images_.corner(), "M.emission_map=" + images_.corner(), "render.depth=6"});
        for (const char* mode :
             {"render.mode=path", "render.denoise=true", "render.mode=solid", "render.mode=whitted"}) {
            const glm::dvec4 mean = meanOf(pictureOf(scene, {mode}));
            QVERIFY(std::isfinite(mean.r + mean.g + mean.b));
            COMPARE_NEAR(mean.a, 0.5, 1.0 / 9); // nine rays find an edge no better
        }
    }
};

QTEST_GUILESS_MAIN(SurfacesTest)
#include "surfaces_test.moc"
