#include "render/engine/masks.h"
#include "render/image/display.h"
#include "render/image/export.h"
#include "scenegraph/io/scene_file.h"
#include "scenegraph/staging/stage.h"
#include "tests/support/images.h"
#include "tests/support/rendering.h"
#include "tests/support/scratch.h"

#include <OpenImageIO/imagebuf.h>

#include <bit>

using namespace raystage;

namespace {

/// Staged, with every default.
Scene stagedBalls() {
    const Scene bare = sceneFrom(R"("render": {"width": 160, "height": 90},
        "materials": [{"name": "Paint", "base_color": [0.8, 0.1, 0.1]}, {"name": "Chrome", "metallic": 1, "roughness": 0}],
        "nodes": [{"type": "sphere", "name": "Red", "materials": ["Paint"]},
                  {"type": "sphere", "name": "Shiny", "position": [0.9, 0.6, 0], "materials": ["Chrome"]}])");
    return applyEdits(bare, stage(bare)).scene;
}

/// As in a 16-bit file, from 0 to 1.
std::vector<glm::vec4> toDisplay(const Picture& picture, const Look& look) {
    const DisplayRows rows(picture, look);
    std::vector<std::uint16_t> levels(4 * picture.pixels.size());
    for (std::size_t row = 0; std::cmp_less(row, picture.height); ++row)
        rows.fill(row, &levels[4 * row * picture.width]);
    std::vector<glm::vec4> shown;
    for (std::size_t at = 0; at < levels.size(); at += 4)
        shown.push_back(glm::vec4(levels[at], levels[at + 1], levels[at + 2], levels[at + 3]) / 65535.0f);
    return shown;
}

double rmsError(const Picture& picture, const Picture& reference) {
    const std::vector<glm::vec4> shown = toDisplay(picture, {}), expected = toDisplay(reference, {});
    double sum = 0;
    for (std::size_t at = 0; at < shown.size(); ++at)
        sum += dot(shown[at] - expected[at], shown[at] - expected[at]);
    return std::sqrt(sum / (3.0 * shown.size()));
}

glm::vec3 viewed(glm::vec3 color, const Look& look) {
    ViewMapper(look).apply({&color, 1});
    return color;
}

} // namespace

class FinishingTest : public QObject {
    Q_OBJECT

    Picture reference_;

private slots:
    void initTestCase() { reference_ = pictureOf(stagedBalls(), {"render.samples=1024"}); }
    void cleanup() { qunsetenv("OCIO"); }

    void denoisingIsOnAndComesCloserToTheTruth() {
        const Scene scene = with(stagedBalls(), {"render.samples=4"});
        const Picture denoised = renderScene(scene).picture;
        QCOMPARE_LT(rmsError(denoised, reference_), 0.6 * rmsError(pictureOf(scene), reference_));
        COMPARE_NEAR(meanOf(denoised).r, meanOf(reference_).r, 0.005);
    }

    /// These are large enough for a survey, whose photons light pixels that no camera ray may have found.
    void denoisingKeepsTheExamplesColors_data() {
        QTest::addColumn<QString>("example");
        for (const char* example : {"brdfs", "cornell", "packshot"})
            QTest::newRow(example) << example;
    }

    void denoisingKeepsTheExamplesColors() {
        QFETCH(const QString, example);
        constexpr int side = 12, across = 20, down = 12;
        const Scene scene =
            with(loadScene(RAYSTAGE_EXAMPLES "/" + example.toStdString() + ".raystage").scene,
                 {"render.width=240", "render.height=144", "render.samples=8", "render.noise_threshold=0"});
        const Picture denoised = renderScene(scene).picture, noisy = pictureOf(scene);
        const auto blockIn = [](const Picture& picture, int block) {
            glm::vec3 sum(0);
            for (int pixel = 0; pixel < side * side; ++pixel)
                sum += glm::vec3(
                    pixelAt(picture, block % across * side + pixel % side, block / across * side + pixel / side));
            return sqrt(min(sum / float(side * side), 1.0f));
        };
        float worst = 0;
        for (int block = 0; block < across * down; ++block)
            worst = std::max(worst, distance(blockIn(denoised, block), blockIn(noisy, block)));
        QCOMPARE_LT(worst, 0.15);
    }

    void glassIsLeftWithoutGrain() {
        const Scene scene = sceneFrom(R"("render": {"width": 64, "height": 64, "samples": 32, "noise_threshold": 0},
            "materials": [{"name": "Clear", "transmission": 1, "roughness": 0, "thin_walled": true}],
            "nodes": [{"type": "plane", "size": [99, 99]}, {"type": "sun_light", "rotation": [60, 0, 0]},
                      {"type": "box", "position": [0, 0, 5], "size": [3, 3, 0.5], "materials": ["Clear"]},
                      {"type": "camera", "position": [0, 0, 6]}])");
        const auto grainOf = [](const Picture& picture) {
            double sum = 0;
            for (std::size_t pixel = 1; pixel < picture.pixels.size(); ++pixel)
                sum += std::abs(picture.pixels[pixel].g - picture.pixels[pixel - 1].g);
            return sum;
        };
        QCOMPARE_LT(grainOf(renderScene(scene).picture), 0.1 * grainOf(pictureOf(scene)));
    }

    void aBlurredHighlightHasNoBlackGaps() {
        const Scene scene = sceneFrom(R"("render": {"width": 48, "height": 48, "samples": 32, "noise_threshold": 0},
            "materials": [{"name": "Chrome", "metallic": 1, "roughness": 0}],
            "nodes": [{"type": "plane", "size": [9, 9], "materials": ["Chrome"]},
                      {"type": "point_light", "position": [0, 0, 3], "radius": 0.15},
                      {"type": "camera", "position": [0, 0, 2], "depth_of_field": true, "f_stop": 0.1,
                       "focus_distance": 1}])");
        const auto gapsIn = [](const Picture& picture) {
            int gaps = 0;
            for (int y = 19; y < 29; ++y)
                for (int x = 19; x < 29; ++x)
                    gaps += pixelAt(picture, x, y).g == 0;
            return gaps;
        };
        QCOMPARE_GT(gapsIn(pictureOf(scene)), 5);
        const Picture denoised = renderScene(scene).picture;
        QCOMPARE(gapsIn(denoised), 0);
        QCOMPARE(pixelAt(denoised, 0, 0).g, 0);
    }

    void denoisingAlsoEvensOutAVeil() {
        const Scene scene = with(stagedBalls(), {"Paint.alpha=0.5", "world.ground=false", "render.samples=16"});
        const auto noiseOf = [](const Picture& picture) {
            double sum = 0;
            for (int x = 45; x < 65; ++x)
                sum += std::abs(picture.pixels[45 * 160 + x].a - 0.75);
            return sum;
        };
        QCOMPARE_LT(noiseOf(renderScene(scene).picture), 0.5 * noiseOf(pictureOf(scene)));
    }

    void aNearlySolidVeilHasNoSpecks() {
        const Picture picture =
            renderScene(with(stagedBalls(), {"Paint.alpha=0.9", "world.ground=false", "render.samples=16"})).picture;
        for (int y = 35; y < 55; ++y)
            for (int x = 45; x < 65; ++x)
                COMPARE_NEAR(picture.pixels[y * 160 + x].a, 0.99, 0.025);
    }

    void adaptiveSamplingStopsWhenTheNoiseIsLow() {
        const Scene scene = with(stagedBalls(), {"render.samples=100000", "render.denoise=false"});
        const RenderResult rough = renderScene(with(scene, {"render.noise_threshold=0.03"})), fine = renderScene(scene);
        QCOMPARE_LT(rough.samples, fine.samples);
        QCOMPARE_LT(fine.samples, 5000);
        QCOMPARE_LT(rmsError(fine.picture, reference_), 0.01);
        QCOMPARE_LT(rmsError(fine.picture, reference_), rmsError(rough.picture, reference_));
    }

    void aJpegOnWhiteIsExactlyWhiteAwayFromTheShadow() {
        const Scratch scratch;
        const Scene scene = with(stagedBalls(), {"render.exposure=-1", "Camera.focal_length=40"});
        exportPicture(renderScene(scene).picture, scratch / "a.jpg", {lookOf(scene.render(), Mode::Path)});
        const StoredImage image = readImage(scratch / "a.jpg");
        for (int y = 0; y < image.height; ++y)
            for (const int x : {0, 7, 15, 144, 159})
                QVERIFY(pixelAt(image, x, y) == glm::vec4(1));
        QCOMPARE_LT(pixelAt(image, 72, 58).g, 0.8);
    }

    void aGlossyGroundKeepsShadowAndReflectionInAlpha() {
        for (const char* mode : {"render.mode=path", "render.mode=whitted"}) {
            const Scene matte = with(stagedBalls(), {mode, "world.backdrop=transparent", "Camera.focal_length=40"});
            const Picture plain = renderScene(matte).picture,
                          glossy = renderScene(with(matte, {"world.ground_reflection=0.5"})).picture;
            const glm::vec4 underRed = pixelAt(glossy, 69, 68), underChrome = pixelAt(glossy, 91, 66);
            QCOMPARE(pixelAt(plain, 69, 68).r, 0);
            QVERIFY(underRed.r > 0.05 && underRed.r > 3 * underRed.g && underRed.a >= 0.48 && underRed.a < 0.9);
            QVERIFY(underChrome.g > 0.05 && underChrome.a >= 0.48);
            QVERIFY(pixelAt(glossy, 2, 2) == glm::vec4(0) && pixelAt(glossy, 2, 88) == glm::vec4(0));
            QCOMPARE_GT(meanOf(glossy).a, meanOf(plain).a);
        }
    }

    void aPhotographBehindIsShownAsItIs() {
        const Scratch scratch;
        Picture photograph{400, 90};
        for (int at = 0; at < 400 * 90; ++at)
            photograph.pixels.emplace_back(at % 400 < 110 ? 0 : 1, 0.4, at % 400 < 200 ? 0.2 : 0.8, 1);
        const Scene scene =
            with(stagedBalls(), {"world.backdrop=image", "world.ground=false", "render.exposure=2",
                                 "world.backdrop_image=" + writeImage(scratch / "a.png", photograph).string()});
        const Picture picture = pictureOf(scene);
        const std::vector<std::uint8_t> bytes = toDisplayBytes(picture, lookOf(scene.render(), Mode::Path));
        QCOMPARE(QList<int>(bytes.begin(), bytes.begin() + 4), QList({255, 102, 51, 255})); // cropped, not squeezed
        QCOMPARE(bytes[4 * 159 + 2], 204);
        QVERIFY(picture.pixels == pictureOf(scene, {"world.backdrop=transparent"}).pixels);
    }

    void pbrNeutralKeepsColorsAndRoundsOffHighlights() {
        const Look neutral = lookOf(Scene().render(), Mode::Path);
        QCOMPARE(lookOf(Scene().render(), Mode::Whitted).transform, ViewTransform::Standard);
        COMPARE_NEAR(distance(viewed({0.74, 0.24, 0.14}, neutral), glm::vec3(0.7, 0.2, 0.1)), 0, 1e-5);
        COMPARE_NEAR(viewed(glm::vec3(0.04), neutral).g, 0.01, 1e-5);
        COMPARE_NEAR(distance(viewed({2, 0, 0}, neutral), glm::vec3(0.961081, 0.129574, 0.129574)), 0, 1e-4);
    }

    void exposureAndWhiteBalanceScaleTheLight() {
        COMPARE_NEAR(viewed(glm::vec3(0.1), {.exposure = 2}).b, 0.4, 1e-6);
        COMPARE_NEAR(toDisplay({1, 1, {{0.3, 0.3, 0.3, 1}}}, {.transform = ViewTransform::Raw})[0].r, 0.3, 1e-5);
        QCOMPARE_LT(viewed(glm::vec3(0.5), {.tint = 0.5}).g, 0.48);
        const Scene scene = sceneFrom(R"("render": {"width": 1, "height": 1, "white_balance": 2700},
            "nodes": [{"type": "plane"}, {"type": "camera", "position": [0, 0, 1]},
                      {"type": "sun_light", "strength": 1, "use_temperature": true, "temperature": 2700}])");
        const glm::vec3 warm = pictureOf(scene).pixels[0], balanced = viewed(warm, lookOf(scene.render(), Mode::Solid));
        COMPARE_NEAR(warm.b / warm.r, 0.1, 0.01);
        COMPARE_NEAR(balanced.b / balanced.r, 1, 0.02);
    }

    void ocioViewsComeFromAcesOrTheUsersConfig() {
        const Look aces{.transform = ViewTransform::Ocio};
        COMPARE_NEAR(viewed(glm::vec3(0.18), aces).g, 0.1, 0.005); // ACES shows middle grey at 10 of 100 nits
        COMPARE_NEAR(distance(viewed({0.5, 0.2, 0.1}, {.transform = ViewTransform::Ocio, .ocioView = "Un-tone-mapped"}),
                              glm::vec3(0.5, 0.2, 0.1)),
                     0, 1e-3);

        const Scratch scratch;
        qputenv("OCIO", scratch
                            .write("my.ocio", R"(ocio_profile_version: 1
roles: {default: linear, scene_linear: linear}
displays: {screen: [!<View> {name: Squared, colorspace: squared}]}
colorspaces:
  - !<ColorSpace> {name: linear}
  - !<ColorSpace> {name: squared, from_reference: !<ExponentTransform> {value: [2, 2, 2, 1]}}
)")
                            .c_str());
        QCOMPARE(ocioViews(), std::vector<std::string>{"Squared"});
        COMPARE_NEAR(toDisplay({1, 1, {{0.5, 0.5, 0.5, 1}}}, aces)[0].r, 0.25, 1e-3);
        const QString message = errorOf([] { viewed({}, {.transform = ViewTransform::Ocio, .ocioView = "Film"}); });
        VERIFY_CONTAINS(message, R"(my.ocio: there is no view "Film"; the views are "Squared")");
    }

    void everyModeGivesAlbedoAndNormals() {
        for (const char* mode : {"render.mode=whitted", "render.mode=solid"}) {
            const Picture picture = pictureOf(stagedBalls(), {mode, "render.passes=true"});
            constexpr std::size_t onRed = std::size_t(3) * (25 * 160 + 55);
            COMPARE_NEAR(picture.passes.at(0).values[onRed], 0.8, 1e-5);
            QCOMPARE_GT(picture.passes.at(1).values[onRed + 2], 0.5);
        }
    }

    void oneExrHoldsThePasses() {
        const Scratch scratch;
        const Scene scene = with(stagedBalls(), {"render.passes=true", "world.backdrop=environment"});
        exportPicture(pictureOf(scene), scratch / "a.exr", {});
        OIIO::ImageBuf file((scratch / "a.exr").string());
        const auto at = [&](const std::string& channel, int x, int y) {
            const int index = file.spec().channelindex(channel);
            return index < 0 ? NAN : file.getchannel(x, y, 0, index);
        };
        for (int x = 0; x < 160; ++x)
            COMPARE_NEAR(at("emission.G", x, 50) + at("direct.G", x, 50) + at("indirect.G", x, 50), at("G", x, 50),
                         1e-5);
        QVERIFY(at("direct.R", 55, 45) > at("indirect.R", 55, 45) && at("indirect.R", 55, 45) > 0);
        COMPARE_NEAR(at("albedo.R", 55, 45), 0.8, 1e-5);
        QVERIFY(at("normal.Z", 55, 25) > 0.5 && at("normal.Z", 55, 65) < 0);
        COMPARE_NEAR(at("depth.Z", 55, 45), named(scene, "Camera").get(keys::camera::focusDistance) - 0.5, 0.1);

        QCOMPARE(Masks::idOf("hello"), 0x248bfa47u); // MurmurHash3's published value
        QCOMPARE(std::bit_cast<std::uint32_t>(at("CryptoObject00.r", 55, 45)), Masks::idOf("Red"));
        QCOMPARE(std::bit_cast<std::uint32_t>(at("CryptoMaterial00.r", 105, 45)), Masks::idOf("Chrome"));
        const Picture alone = pictureOf(scene, {"world.ground=false", "world.backdrop=transparent"});
        for (int x = 0; x < 160; ++x)
            COMPARE_NEAR(at("CryptoObject00.g", x, 45) + at("CryptoObject00.a", x, 45), pixelAt(alone, x, 45).a, 1e-5);
        VERIFY_CONTAINS(file.spec().serialize(OIIO::ImageSpec::SerialText).c_str(),
                        fmt::format("{:08x}", Masks::idOf("Shiny")).c_str());
    }
};

QTEST_GUILESS_MAIN(FinishingTest)
#include "finishing_test.moc"
