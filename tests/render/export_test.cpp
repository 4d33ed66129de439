#include "render/image/denoiser.h"
#include "render/image/display.h"
#include "render/image/export.h"
#include "render/image/mipmap.h"
#include "scenegraph/io/files.h"
#include "scenegraph/schema/error.h"
#include "scenegraph/schema/srgb.h"
#include "tests/support/images.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch.h"

using namespace raystage;

namespace {

/// Tall enough for several strips and a part of one. Each pixel says where it is.
Picture ramps() {
    Picture picture{37, 1031};
    for (int y = 0; y < picture.height; ++y)
        for (int x = 0; x < picture.width; ++x)
            picture.pixels.emplace_back(x / 37.0f, y / 1031.0f, 0.25f, 1);
    return picture;
}

} // namespace

class ExportTest : public QObject {
    Q_OBJECT

private slots:
    void everyRowArrivesInItsPlace_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<BitDepth>("depth");
        QTest::addColumn<double>("slack");
        for (const char* name : {"a.png", "a.tif"}) {
            QTest::addRow("%s", name) << name << BitDepth::Eight << 0.55 / 255;
            QTest::addRow("%s, 16 bits", name) << name << BitDepth::Sixteen << 0.65 / 65535;
        }
        QTest::newRow("a.jpg") << "a.jpg" << BitDepth::Eight << 0.04;
        QTest::newRow("a.webp") << "a.webp" << BitDepth::Eight << 0.15; // it has colour at half the size
        QTest::newRow("a.exr") << "a.exr" << BitDepth::Eight << 0.0;
        QTest::newRow("a.hdr") << "a.hdr" << BitDepth::Eight << 1.0 / 128;
    }

    void everyRowArrivesInItsPlace() {
        QFETCH(const QString, name);
        QFETCH(const BitDepth, depth);
        QFETCH(const double, slack);
        const Scratch scratch;
        const std::filesystem::path file = scratch / name.toStdString();
        const Picture picture = ramps();
        exportPicture(picture, file, {.bitDepth = depth});
        const StoredImage stored = readImage(file);
        QCOMPARE(stored.pixels.size(), picture.pixels.size());
        const bool isLinear = pictureFormatOf(file).isLinear;
        for (std::size_t at = 0; at < 4 * picture.pixels.size(); ++at) {
            const float light = picture.pixels[at / 4][at % 4];
            COMPARE_NEAR(stored.pixels[at / 4][at % 4], isLinear ? light : encodeSrgb(light), slack);
        }
    }

    void aStoppedExportLeavesTheOldFile() {
        const Scratch scratch;
        std::stop_source stop;
        stop.request_stop();
        for (const PictureFormat& format : pictureFormats()) {
            const std::filesystem::path file = scratch.write("a" + std::string(format.extensions.front()), "old");
            QVERIFY_THROWS_EXCEPTION(Cancelled, exportPicture(ramps(), file, {}, stop.get_token()));
            QCOMPARE(readFile(file), std::string("old"));
        }
        QCOMPARE(scratch.contents().size(), std::ssize(pictureFormats()));
    }

    void theRawViewKeepsEverySixteenBitLevel() {
        Picture levels{65536, 1};
        for (int level = 0; level < levels.width; ++level)
            levels.pixels.emplace_back(glm::vec3(level / 65535.0f), 1);
        std::vector<std::uint16_t> values(4 * levels.pixels.size());
        DisplayRows(levels, {.transform = ViewTransform::Raw}).fill(0, values.data());
        for (std::size_t level = 0; level < levels.pixels.size(); ++level)
            QCOMPARE(values[4 * level + 1], std::uint16_t(level));
    }

    void pixelsThatAreNoNumbersShowAsBlack() {
        const Picture picture{2, 1, {{NAN, NAN, NAN, 1}, {0, 0, 0, NAN}}, {glm::vec3(1), {NAN, -1, 0}}};
        QCOMPARE(toDisplayBytes(picture, {}), (std::vector<std::uint8_t>{0, 0, 0, 255, 0, 0, 0, 255}));
    }

    void aCutOffPngNeverReachesLibpng() {
        const Scratch scratch;
        const std::string whole = readFile(writeImage(scratch / "a.png", ramps()));
        for (const std::size_t size : {std::size_t(8), std::size_t(20), std::size_t(33), whole.size() - 13}) {
            const std::string cut = whole.substr(0, size);
            for (const auto& source : {ImageSource::embedded(cut, "png"), ImageSource::linked(scratch.write("b", cut))})
                VERIFY_CONTAINS(errorOf([&] { loadTexels(source, {}); }), "the file ends before its last pixel");
        }
        constexpr std::size_t endChunk = 12;
        QCOMPARE(loadTexels(ImageSource::embedded(whole.substr(0, whole.size() - endChunk), "png"), {})->width, 37);
    }

    void halvingAveragesEveryTexelOnce() {
        for (const auto& [width, height] : {std::pair(4, 4), {5, 3}, {5, 2}, {1, 4}, {6, 1}}) {
            const std::size_t count = std::size_t(width) * height;
            for (std::size_t lit = 0; lit < count; ++lit) {
                std::vector<float> values(4 * count);
                values[4 * lit + 1] = 36;
                const auto half = std::get<std::vector<float>>(halved({width, height, values}, false).values);
                QCOMPARE(std::ranges::count(half, 0.0f), std::ssize(half) - 1);
                const int columns = std::min(width, width % 2 == 1 && int(lit % width) >= width - 3 ? 3 : 2);
                QCOMPARE(std::ranges::max(half), 36.0f / columns / (height == 4 ? 2 : height));
            }
        }
        const Texels blackAndWhite{2, 1, std::vector<std::uint8_t>{0, 0, 0, 0, 255, 255, 255, 255}};
        QCOMPARE(std::get<0>(halved(blackAndWhite, true).values), (std::vector<std::uint8_t>{188, 188, 188, 128}));
        QCOMPARE(std::get<0>(halved(blackAndWhite, false).values), std::vector<std::uint8_t>(4, 128));
    }

    void onlyTheLitPartIsDenoised() {
        constexpr std::size_t width = 301, height = 203;
        std::vector<glm::vec3> light(width * height), albedos = light;
        std::vector<std::size_t> middle;
        for (std::size_t y = 150; y < height; ++y) {
            for (std::size_t x = 171, at = y * width + x; x < 231; ++x, ++at) {
                light[at] = glm::vec3(0.3f + 0.4f * float(at * at * 2654435761u % 1009) / 1009);
                albedos[at] = glm::vec3(0.5f);
                if (y > 153 && x > 174 && x < 227)
                    middle.push_back(at);
            }
        }
        const std::vector clean = cleanLight({width, height}, light, albedos, albedos, {});
        for (const std::size_t at : middle)
            COMPARE_NEAR(clean[at].g, 0.5, 0.06);
        QVERIFY(std::all_of(clean.begin(), clean.begin() + 100 * width, [](glm::vec3 v) { return v == glm::vec3(0); }));
    }
};

QTEST_GUILESS_MAIN(ExportTest)
#include "export_test.moc"
