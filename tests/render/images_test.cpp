#include "render/image/display.h"
#include "render/image/export.h"
#include "render/image/texels.h"
#include "scenegraph/io/files.h"
#include "tests/support/images.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch.h"

using namespace raystage;
namespace fs = std::filesystem;

namespace {

Picture filledWith(glm::vec4 pixel) {
    return {16, 8, std::vector(128, pixel)};
}

/// Different in every pixel, so that it does not compress to nothing.
Picture speckled() {
    Picture picture{64, 64};
    for (unsigned at = 0; at < 64 * 64; ++at)
        picture.pixels.emplace_back(at * at % 251 / 251.0f, at % 7 / 7.0f, at % 13 / 13.0f, 1);
    return picture;
}

} // namespace

class ImagesTest : public QObject {
    Q_OBJECT

private slots:
    void eachFormatHoldsWhatItShould_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<bool>("isDeep");
        QTest::addColumn<QString>("type");
        QTest::addColumn<double>("red");
        QTest::addColumn<double>("alpha");
        QTest::addColumn<double>("slack");
        // Half of the pixel is covered by a red of 0.125, which one stop makes 0.25, which sRGB encodes as 0.5371.
        QTest::newRow("PNG") << "a.png" << false << "uint8" << 137 / 255.0 << 128 / 255.0 << 1e-6;
        QTest::newRow("PNG 16") << "a.PNG" << true << "uint16" << 0.5371 << 0.5 << 1e-4;
        QTest::newRow("TIFF") << "a.tif" << false << "uint8" << 137 / 255.0 << 128 / 255.0 << 1e-6;
        QTest::newRow("TIFF 16") << "a.tiff" << true << "uint16" << 0.5371 << 0.5 << 1e-4;
        QTest::newRow("WebP") << "a.webp" << true << "uint8" << 0.5371 << 0.5 << 0.012;
        QTest::newRow("JPEG, over white") << "a b?.jpg" << false << "uint8" << 0.8124 << 1.0 << 0.008;
        QTest::newRow("EXR") << "ü.exr" << false << "float" << 0.0625 << 0.5 << 0.0;
        QTest::newRow("HDR") << "a.hdr" << false << "float" << 0.0625 << 1.0 << 0.002;
    }

    void eachFormatHoldsWhatItShould() {
        QFETCH(const QString, name);
        QFETCH(const bool, isDeep);
        QFETCH(const double, red);
        QFETCH(const double, alpha);
        QFETCH(const double, slack);
        const Scratch scratch;
        exportPicture(filledWith({0.0625, 0.1, 0.2, 0.5}), scratch / name.toStdString(),
                      {.look = {.exposure = 1}, .bitDepth = isDeep ? BitDepth::Sixteen : BitDepth::Eight});
        QCOMPARE(scratch.contents(), QStringList{name});
        const StoredImage image = readImage(scratch / name.toStdString());
        QCOMPARE(image.width, 16);
        QTEST(QString::fromStdString(image.type), "type");
        COMPARE_NEAR(pixelAt(image, 15, 7).r, red, slack);
        COMPARE_NEAR(pixelAt(image, 15, 7).a, alpha, slack);
    }

    void theScreenShowsWhatAPngHolds() {
        const Scratch scratch;
        exportPicture(speckled(), scratch / "a.png", {{.exposure = -0.5}});
        const StoredImage stored = readImage(scratch / "a.png");
        const std::vector<std::uint8_t> shown = toDisplayBytes(speckled(), {.exposure = -0.5});
        for (std::size_t at = 0; at < shown.size(); ++at)
            COMPARE_NEAR(shown[at], 255 * stored.pixels[at / 4][at % 4], 1.001);
    }

    void impossibleOutputsAreFoundBeforehand() {
        const Scratch scratch;
        fs::create_directory(scratch / "folder.png");
        const auto refusal = [&](const char* name, int width) {
            return errorOf([&] { checkExportable(scratch / name, width, 10); });
        };
        VERIFY_CONTAINS(refusal("a.gif", 10), "a.gif: a picture's name must end in one of .png");
        VERIFY_CONTAINS(refusal("a.webp", 20000), "at most 16383");
        VERIFY_CONTAINS(refusal("nowhere/a.png", 10), "folder does not exist");
        VERIFY_CONTAINS(refusal("folder.png", 10), "folder.png: cannot be written");
        QCOMPARE(refusal("a.png", 10), QString());
        QCOMPARE(scratch.contents(), QStringList{"folder.png"});
    }

    void bytesStayBytesWithStraightAlpha() {
        const Scratch scratch;
        const auto firstTexel = [&](const char* name, glm::vec4 value, int channels) {
            const fs::path file = writeImage(scratch / name, filledWith(value), channels);
            const auto texels = loadTexels(ImageSource::embedded(readFile(file), "png"), {.isSrgb = true});
            const auto& bytes = std::get<std::vector<std::uint8_t>>(texels->values);
            return QList<int>(bytes.begin(), bytes.begin() + 4);
        };
        QCOMPARE(firstTexel("rgba.png", {1, 1, 1, 0.5}, 4), QList({255, 255, 255, 128}));
        QCOMPARE(firstTexel("grey.png", {0.2, 0, 0, 0}, 1), QList({51, 51, 51, 255}));
        QCOMPARE(firstTexel("grey and alpha.png", {0.2, 0.4, 0, 0}, 2), QList({51, 51, 51, 102}));
        QCOMPARE(firstTexel("not a png.jpg", {1, 1, 1, 0}, 3), QList({255, 255, 255, 255}));
    }

    void deepImagesBecomeLinearAndSound() {
        const Scratch scratch;
        const auto words = ImageSource::linked(writeImage(scratch / "a.png", filledWith(glm::vec4(0.5)), 4, "uint16"));
        QCOMPARE(std::get<1>(loadTexels(words, {.isSrgb = true})->values)[0], 14028);
        QCOMPARE(std::get<1>(loadTexels(words, {.isSrgb = true})->values)[3], 32768);
        QCOMPARE(std::get<1>(loadTexels(words, {})->values)[0], 32768);
        const auto floats = loadTexels(
            ImageSource::linked(writeImage(scratch / "a.exr", filledWith({-1, NAN, INFINITY, 7}), 4, "float")),
            {.isSrgb = true});
        QCOMPARE(QList<float>(std::get<2>(floats->values).begin(), std::get<2>(floats->values).begin() + 4),
                 QList<float>({0, 0, 65504, 7}));
    }

    void anImageIsSharedUntilItsFileChanges() {
        const Scratch scratch;
        const fs::path file = writeImage(scratch / "a.png", speckled());
        const auto first = loadTexels(ImageSource::linked(file), {.isSrgb = true});
        QCOMPARE(loadTexels(ImageSource::linked(file), {.isSrgb = true}), first);
        writeImage(file, filledWith(glm::vec4(1)));
        fs::last_write_time(file, fs::last_write_time(file) + std::chrono::seconds(1));
        QCOMPARE(loadTexels(ImageSource::linked(file), {.isSrgb = true})->width, 16);
    }

    void anOversizedImageIsRefusedFromItsHeader() {
        const std::string header = "P5 70000 70000 255\n";
        VERIFY_CONTAINS(errorOf([&] { loadTexels(ImageSource::embedded(header + "0", "pgm"), {}); }), "70000");
    }

    void aJpegWithStrayBytesIsRead() {
        const Scratch scratch;
        std::string bytes = readFile(writeImage(scratch / "a.jpg", speckled(), 3));
        bytes.insert(bytes.find("\xff\xdb"), 3, '\0');
        QCOMPARE(loadTexels(ImageSource::embedded(bytes, "jpg"), {.isSrgb = true})->width, 64);
    }

    void damagedImagesAreRefusedByName() {
        const Scratch scratch;
        for (const char* name : {"cut.png", "cut.jpg", "cut.exr", "cut.hdr"}) {
            const fs::path file = writeImage(scratch / name, speckled(), 3);
            fs::resize_file(file, fs::file_size(file) * 2 / 3);
            QVERIFY2(errorOf([&] { loadTexels(ImageSource::linked(file), {.isSrgb = true}); }).contains(name), name);
        }
        VERIFY_CONTAINS(
            errorOf([&] { loadTexels(ImageSource::linked(scratch.write("text.png", "hello")), {.isSrgb = true}); }),
            "text.png: this is not an image");
    }
};

QTEST_GUILESS_MAIN(ImagesTest)
#include "images_test.moc"
