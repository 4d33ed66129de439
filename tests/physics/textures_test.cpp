#include "tests/physics/card.h"

#include <numbers>

using namespace raystage;

namespace {

/// The card's square as a mesh, with these extras at its corners, anticlockwise from the bottom left.
Scene cardOf(MeshData mesh) {
    mesh.positions = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}};
    mesh.triangles = {{0, 1, 2}, {0, 2, 3}};
    return cardShapedAs(mesh);
}

QString brightPixels(const Scene& scene, const QString& changes = {}) {
    QString pattern;
    for (const glm::vec4 pixel : pictureOf(scene, wordsOf(changes)).pixels)
        pattern += pixel.g > 0.9 ? '#' : (pixel.g < 0.1 ? '.' : '?');
    return pattern;
}

} // namespace

class TexturesTest : public QObject {
    Q_OBJECT

    Images images_;

private slots:
    void colorMapsAreSrgbAndMultiplyTheColor() {
        const Scene scene =
            with(card(), {"M.base_color_map=" + images_.flat({128 / 255.0, 1, 0, 0.5}), "M.base_color=1,0.5,1"});
        COMPARE_NEAR(distance(meanOf(pictureOf(scene)), glm::dvec4(0.2159, 0.5, 0, 1)), 0, 1e-3);
        COMPARE_NEAR(meanOf(pictureOf(scene, {"M.base_color_map_color_space=data"})).r, 0.502, 1e-3);
    }

    void anImagesWhiteAndBlackTakeTheSlotsColours() {
        const std::string image = images_.flat({0.2, 0.4, 1, 1});
        const Scene tinted = with(
            card(),
            wordsOf(
                "M.base_color_map_color_space=data M.base_color_map_color_a=0,0.5,0.5 M.base_color_map_color_b=1,0,0"));
        COMPARE_NEAR(distance(meanOf(pictureOf(tinted, {"M.base_color_map=" + image})), glm::dvec4(0.8, 0.2, 0.5, 1)),
                     0, 1e-3);
        const Scene inverted = with(card(), wordsOf("M.alpha_map_color_a=0,0,0 M.alpha_map_color_b=1,1,1"));
        COMPARE_NEAR(meanOf(pictureOf(inverted, {"M.alpha_map=" + image, "M.alpha_map_channel=red"})).a, 0.8, 0.01);
        COMPARE_NEAR(meanOf(pictureOf(inverted, {"M.alpha_map=" + image, "M.alpha_map_channel=blue"})).a, 0, 0.01);
    }

    void everyInputTakesAMap() {
        const std::string image = images_.flat({0.2, 0.4, 0.8, 1});
        const Scene base =
            with(card(), wordsOf("Card.visible=false Ball.visible=true world.environment=studio render.depth=4 "
                                 "render.samples=64 M.base_color=0.8,0.6,0.4 M.ior=3 M.metallic=0.3 M.transmission=0.3 "
                                 "M.anisotropy=0.8 M.anisotropy_rotation=80 "
                                 "M.coat=0.5 M.coat_roughness=0.5 M.coat_ior=3 M.sheen=0.5 M.emission=0.1,0.1,0.1 "
                                 "M.reflectivity=0.3 M.shininess=4"));
        for (const TextureSlot* slot : keys::material::maps) {
            if (!slot->input)
                continue;
            const bool isClassic = slot->input->appliesTo && !slot->input->appliesTo(named(base, "M"));
            const Scene scene = isClassic ? with(base, {"M.model=phong", "render.mode=whitted"}) : base;
            const std::string map = "M." + slot->image.key;
            const Entity& material = named(scene, "M");
            const Value& value = material.value(*slot->input);
            const Value product = slot->isScalar ? Value(std::get<double>(value) * 0.4)
                                                 : Value(std::get<glm::dvec3>(value) * glm::dvec3(0.2, 0.4, 0.8));

            const Scene mapped = with(scene, {fmt::format("{}={}", map, image), map + "_color_space=data",
                                              slot->isScalar ? map + "_channel=green" : "M.name=M"});
            const Picture expected = pictureOf(applyEdits(scene, {Set{material.id, slot->input, product}}).scene);
            const auto differenceFrom = [&](const Picture& picture) {
                return distance(pixelAt(picture, 0, 0), pixelAt(expected, 0, 0));
            };
            QVERIFY2(differenceFrom(pictureOf(mapped)) < 0.1 * differenceFrom(pictureOf(scene)), map.c_str());
        }
    }

    void mapsLieAsTheirSlotSays() {
        const Scene scene = with(card(), {"M.base_color_map=" + images_.corner()});
        QCOMPARE(brightPixels(scene), "#...");
        QCOMPARE(brightPixels(scene, "M.base_color_map_offset=0.5,0"), ".#..");
        QCOMPARE(brightPixels(scene, "M.base_color_map_rotation=90"), ".#..");
        QCOMPARE(brightPixels(scene, "M.base_color_map_scale=0.5,1"), "##..");
        QCOMPARE(brightPixels(scene, "M.base_color_map_offset=-1,0 M.base_color_map_wrap_u=clamp"), "##..");
        QCOMPARE(brightPixels(scene, "M.base_color_map_offset=0,1 M.base_color_map_wrap_v=mirror"), "..#.");
    }

    void aMapChoosesItsCoordinates() {
        const std::vector<std::string> map{"M.base_color_map=" + images_.corner()};
        const Scene twoSets =
            with(cardOf({.uvs = {{0, 0}, {1, 0}, {1, 1}, {0, 1}}, .secondUvs = {{1, 1}, {0, 1}, {0, 0}, {1, 0}}}), map);
        QCOMPARE(brightPixels(twoSets), "#...");
        QCOMPARE(brightPixels(twoSets, "M.base_color_map_coordinates=uv2"), "...#");
        // The box projection starts at the object's origin, and counts in metres also if the object is scaled.
        QCOMPARE(brightPixels(twoSets, "M.base_color_map_coordinates=box M.base_color_map_scale=0.5,0.5"), "...#");
        QCOMPARE(brightPixels(with(cardOf({}), map), "M.base_color_map_scale=0.5,0.5 Mesh.scale=7,7,7"), "...#");
    }

    void vertexColorsAreInterpolated() {
        const Scene scene = cardOf({.colors = {{0, 0, 0, 1}, {1, 1, 1, 0}, {1, 1, 1, 0}, {0, 0, 0, 1}}});
        COMPARE_NEAR(pixelAt(pictureOf(scene), 0, 0).g, 1, 1e-3);
        COMPARE_NEAR(pixelAt(pictureOf(scene, {"M.vertex_colors=true"}), 0, 0).g, 0.25, 1e-3);
        COMPARE_NEAR(pixelAt(pictureOf(scene, {"M.alpha_map=vertex_color", "M.alpha_map_channel=alpha"}), 0, 0).a, 0.75,
                     0.04);
    }

    void patternsMixTheirTwoColors() {
        QCOMPARE(brightPixels(card(), "M.base_color_map=checker M.base_color_map_scale=0.25,0.25"), "#..#");
        const Picture noise = pictureOf(card(), wordsOf("M.base_color_map=noise M.base_color_map_color_b=0.5,0.5,0.5 "
                                                        "render.width=64 render.height=64 render.samples=4"));
        const auto [darkest, lightest] = std::ranges::minmax(noise.pixels, {}, [](glm::vec4 pixel) { return pixel.g; });
        COMPARE_NEAR(meanOf(noise).g, 0.75, 0.03);
        QVERIFY(darkest.g >= 0.499 && darkest.g < 0.65 && lightest.g > 0.85 && lightest.g <= 1.001);
    }

    void distantDetailBecomesItsAverage() {
        Picture stripes{256, 256};
        for (int at = 0; at < 256 * 256; ++at)
            stripes.pixels.emplace_back((at + at / 256) % 2);
        const Scene scene = with(
            card(),
            wordsOf("render.mode=whitted render.rays_per_pixel=1 render.width=16 render.height=16 world.ambient=0,0,0 "
                    "M.base_color_map_scale=11.3,11.3"));
        for (const std::string& map : {images_.of(stripes), std::string("noise"), std::string("checker")})
            for (const glm::vec4 pixel : pictureOf(scene, {"M.base_color_map=" + map}).pixels)
                COMPARE_NEAR(pixel.g, 0.5, 0.02);
    }

    void detailAcrossASlantStaysSharp() {
        const Scene slanted =
            with(card(), {"M.base_color_map=" + images_.corner(), "render.mode=whitted", "render.rays_per_pixel=1",
                          "world.ambient=0,0,0", "render.width=16", "render.height=16", "Card.rotation=80,0,0",
                          "Sun.rotation=80,0,0", "Card.size=2,12"});
        COMPARE_NEAR(pixelAt(pictureOf(slanted), 6, 3).g, 1, 0.01);
        COMPARE_NEAR(pixelAt(pictureOf(slanted), 9, 3).g, 0, 0.01);
    }

    void imagesPastTheBudgetAreHalvedWithAWarning() {
        const Scene scene =
            with(card(), {"M.base_color_map=" + images_.corner(), "M.emission_map=" + images_.flat({0, 0, 0, 1})});
        const auto restore = qScopeGuard([] { qunsetenv("RAYSTAGE_TEXTURE_MB"); });
        qputenv("RAYSTAGE_TEXTURE_MB", "0.0005"); // room for 8 x 8 texels, which blur an edge over 1/4 of a pixel
        const RenderResult result = renderScene(with(scene, {"render.denoise=false", "render.noise_threshold=0"}));
        VERIFY_CONTAINS(result.warnings.at(0).c_str(), "1 of the 2 images");
        COMPARE_NEAR(pixelAt(result.picture, 0, 0).g, std::pow(1 - 2 / (4.0 * 8), 2), 0.003);
    }

    void normalMapsTiltTheLight() {
        // 30 degrees towards +U and then towards +V, under a sun that stands 30 degrees towards +X and then +Y.
        const float sine = 0.75f, cosine = 0.5f + std::numbers::sqrt3_v<float> / 4;
        const Scene alongU =
            with(card(), {"M.normal_map=" + images_.flat({sine, 0.5, cosine, 1}), "Sun.rotation=0,30,0"});
        COMPARE_NEAR(brightnessOf(alongU), 1, 0.01);
        COMPARE_NEAR(brightnessOf(alongU, {"Card.scale=-1,1,1"}), 0.5, 0.01);
        COMPARE_NEAR(brightnessOf(alongU, {"M.normal_strength=0"}), std::numbers::sqrt3 / 2, 0.01);
        const std::vector<std::string> towardsV{"M.normal_map=" + images_.flat({0.5, sine, cosine, 1}),
                                                "Sun.rotation=-30,0,0"};
        const Scene alongV = with(card(), towardsV);
        COMPARE_NEAR(brightnessOf(alongV), 1, 0.01);
        COMPARE_NEAR(brightnessOf(alongV, {"Card.scale=-1,1,1"}), 1, 0.01);
        COMPARE_NEAR(brightnessOf(alongV, {"M.normal_format=directx"}), 0.5, 0.01);
        const MeshData mirrored{.normals = std::vector(4, glm::vec3(0, 0, 1)), .uvs = {{1, 0}, {0, 0}, {0, 1}, {1, 1}}};
        COMPARE_NEAR(brightnessOf(cardOf(mirrored), towardsV), 1, 0.01);
    }

    void tangentsAreSmoothAcrossTriangles() {
        // U grows in a different direction in each triangle, and the picture spans the edge between them.
        const MeshData bent{.normals = std::vector(4, glm::vec3(0, 0, 1)), .uvs = {{0, 0}, {1, 0}, {1, 1}, {-1, 0}}};
        const Scene scene = with(cardOf(bent), {"M.normal_map=" + images_.flat({0.75, 0.5, 0.933, 1}),
                                                "Sun.rotation=0,30,0", "Eye.orthographic_size=0.01"});
        const Picture picture = pictureOf(scene);
        COMPARE_NEAR(pixelAt(picture, 0, 0).g, pixelAt(picture, 1, 1).g, 0.002);
        QCOMPARE_LT(pixelAt(picture, 1, 1).g, 0.99);
    }

    void bumpMapsTiltByTheirSlope() {
        Picture ramp{256, 1};
        for (int x = 0; x < 256; ++x)
            ramp.pixels.emplace_back(x / 255.0f);
        // It rises by 1 m over the card's 2 m, so its normal leans towards -X.
        const Scene scene = with(card(), {"M.bump_map=" + images_.of(ramp), "M.bump_height=1",
                                          "Eye.orthographic_size=1", "Sun.rotation=0,-60,0"});
        const double lean = std::atan(0.5);
        COMPARE_NEAR(brightnessOf(scene), std::cos(std::numbers::pi / 3 - lean), 0.005);
        COMPARE_NEAR(brightnessOf(scene, {"M.bump_height=-1"}), std::cos(std::numbers::pi / 3 + lean), 0.005);
    }

    void aSphereIsMappedAsItsMeshIs() {
        const Scene scene = with(card(), {"Card.visible=false", "Ball.visible=true", "Ball.rotation=70,0,30",
                                          "Ball.scale=-1,1,0.7", "M.base_color_map=" + images_.corner(),
                                          "M.normal_map=" + images_.flat({0.7, 0.35, 0.9, 1}), "Sun.rotation=20,30,0"});
        const Picture exact = pictureOf(scene), meshed = pictureOf(scene, {"Ball.exact=false"});
        QCOMPARE_GT(meanOf(exact).g, 0.03);
        for (std::size_t at = 0; at < 4; ++at)
            COMPARE_NEAR(exact.pixels[at].g, meshed.pixels[at].g, 0.005);
    }
};

QTEST_GUILESS_MAIN(TexturesTest)
#include "textures_test.moc"
