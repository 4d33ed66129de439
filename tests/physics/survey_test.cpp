#include "tests/support/rendering.h"

#include <tbb/global_control.h>

#include <numbers>
#include <numeric>

using namespace raystage;

namespace {

constexpr int side = 16, blockSide = 4, blocks = (side / blockSide) * (side / blockSide);
/// The first is too few for a survey, and the second enough.
constexpr int fewSamples = 400, manySamples = 800;

/// A floor and a wall, seen from the front.
Scene stageWith(const std::string& nodes) {
    return sceneFrom(R"("render": {"width": 16, "height": 16, "depth": 5, "clamp": 0},
        "materials": [{"name": "Glass", "transmission": 1, "roughness": 0, "base_color": [0.9, 1, 0.9]},
                      {"name": "Metal", "metallic": 1, "roughness": 0.1, "base_color": [0.9, 0.9, 0.9]},
                      {"name": "Black", "base_color": [0, 0, 0], "ior": 1},
                      {"name": "Glow", "base_color": [0, 0, 0], "emission": [300, 300, 300]}],
        "nodes": [{"type": "plane", "name": "Floor", "size": [8, 8]},
                  {"type": "box", "name": "Wall", "position": [0, 2, 1], "scale": [8, 0.1, 2]},
                  {"type": "camera", "name": "Camera", "position": [0, -4, 3], "rotation": [57, 0, 0]}, )" +
                     nodes + "]");
}

const std::string glassware = R"(
    {"type": "sphere", "name": "Ball", "position": [0.5, 0, 0.7], "scale": [1, 1.2, 1], "materials": ["Glass"]},
    {"type": "torus", "position": [-0.6, 0, 0.3], "rotation": [30, 0, 0], "materials": ["Metal"]}, )";
const std::string bulb =
    R"({"type": "sphere", "position": [2, -1, 3], "scale": [0.3, 0.3, 0.3], "materials": ["Glow"]})";

/// The mean of each block over several seeds, and how far that can be trusted.
struct Estimate {
    Estimate(const Scene& scene, int samples, int seeds) {
        std::vector<double> squares(blocks), pixelSums(std::size_t(side) * side), pixelSquares(pixelSums.size());
        for (int seed = 0; seed < seeds; ++seed) {
            const Picture picture = pictureOf(
                scene, {fmt::format("render.samples={}", samples), fmt::format("render.seed={}", samples + seed)});
            std::vector<double> values(blocks);
            for (int pixel = 0; pixel < side * side; ++pixel) {
                const double value = pixelAt(picture, pixel % side, pixel / side).g;
                values[pixel / side / blockSide * (side / blockSide) + pixel % side / blockSide] += value;
                pixelSums[pixel] += value / seeds, pixelSquares[pixel] += value * value / seeds;
            }
            for (int block = 0; block < blocks; ++block)
                means[block] += values[block] / seeds, squares[block] += values[block] * values[block] / seeds;
        }
        for (int block = 0; block < blocks; ++block)
            errors2[block] = (squares[block] - means[block] * means[block]) / (seeds - 1);
        for (std::size_t pixel = 0; pixel < pixelSums.size(); ++pixel) {
            const double mean2 = pixelSums[pixel] * pixelSums[pixel];
            noise += samples * (pixelSquares[pixel] - mean2) / (mean2 + 1e-4) * seeds / (seeds - 1) / (side * side);
        }
    }

    std::array<double, blocks> means{}, errors2{};
    double noise = 0; ///< the relative variance of one sample
};

/// The mean square of the blocks' differences in standard errors, which for equal pictures is about 1.
double disagreement(const Estimate& a, const Estimate& b, double gain = 1) {
    double sum = 0;
    for (int block = 0; block < blocks; ++block)
        sum += std::pow(gain * a.means[block] - b.means[block], 2) /
               (a.errors2[block] + b.errors2[block] + std::pow(5e-4 * b.means[block], 2) + 1e-12);
    return sum / blocks;
}

} // namespace

class SurveyTest : public QObject {
    Q_OBJECT

private slots:
    void itLowersNoiseAndKeepsThePicture_data() {
        QTest::addColumn<QString>("nodes");
        QTest::addColumn<QString>("changes");
        const auto row = [](const char* name, const std::string& nodes, const char* changes) {
            QTest::newRow(name) << QString::fromStdString(nodes) << changes;
        };
        row("caustics", glassware + bulb, "");
        row("frosted and coated", glassware + bulb, "Glass.roughness=0.15 Metal.coat=1 Metal.anisotropy=0.5");
        row("one mirror in another",
            glassware +
                R"({"type": "torus", "position": [-0.6, 0, 0.3], "rotation": [30, 0, 0], "materials": ["Metal"]}, )" +
                bulb,
            "");
        row("through a lens", glassware + bulb, "Camera.depth_of_field=true Camera.f_stop=0.1 Camera.focus_distance=2");
        row("orthographic", glassware + bulb, "Camera.projection=orthographic Camera.orthographic_size=3");
        row("from a lamp and the sky",
            glassware + R"({"type": "area_light", "position": [1, 0, 3], "size": [0.2, 0.2], "power": 300})",
            "world.environment=sky world.strength=0.02");
        row("most lamps hidden", R"(
            {"type": "point_light", "position": [0, 3, 1], "power": 3000},
            {"type": "point_light", "position": [0, 0, -1], "power": 3000},
            {"type": "box", "position": [1, 0, -2], "scale": [0.5, 0.5, 0.5], "materials": ["Glow"]},
            {"type": "spot_light", "position": [1, -1, 5], "angle": 120, "radius": 0.3},
            {"type": "point_light", "position": [-3, -2, 2], "radius": 0.3})",
            "render.depth=2");
        row("lit by a reflector", R"(
            {"type": "plane", "position": [0, -1, 4.4], "size": [1.6, 1.6]},
            {"type": "area_light", "position": [0, -1, 3.9], "rotation": [180, 0, 0], "size": [0.1, 0.1], "power": 300})",
            "");
    }

    void itLowersNoiseAndKeepsThePicture() {
        QFETCH(const QString, nodes);
        QFETCH(const QString, changes);
        const Scene scene = with(stageWith(nodes.toStdString()), wordsOf(changes));
        const Estimate plain(scene, fewSamples, 24), surveyed(scene, manySamples, 6);
        QCOMPARE_LT(disagreement(surveyed, plain), 3);
        QCOMPARE_GT(disagreement(surveyed, plain, 1.03), 3);
        QCOMPARE_GT(plain.noise / surveyed.noise, 2.5); // more than the second light sample alone could give
    }

    void glassThatDoesNotRefractGainsNoLight() {
        const Scene scene = with(stageWith(glassware + bulb), {"Glass.ior=1"});
        QCOMPARE_LT(disagreement(Estimate(scene, manySamples, 6), Estimate(scene, fewSamples, 24)), 3);
    }

    void aLampInTintedGlassIsAsBrightWithoutIt() {
        const std::string lamp = R"({"type": "point_light", "position": [0, 0, 1], "radius": 0.2, "power": 100}, )";
        for (const char* glass : {R"("type": "sphere", "position": [0, 0, 1])",
                                  R"("type": "plane", "position": [0, 0, 0.6], "rotation": [180, 0, 0])"}) {
            for (const char* roughness : {"Glass.roughness=0", "Glass.roughness=0.5"}) {
                const Scene scene =
                    with(stageWith(fmt::format(R"({}{{{}, "materials": ["Glass"]}})", lamp, glass)),
                         {"Glass.absorption_color=0.5,0.5,0.5", "Glass.absorption_distance=0.3", roughness});
                QCOMPARE_LT(disagreement(Estimate(scene, manySamples, 6), Estimate(scene, fewSamples, 24)), 3);
            }
        }
    }

    void aMirrorThrowsAPointLightOnTheFloor_data() {
        QTest::addColumn<QString>("filter");
        for (const char* filter : {"box", "tent", "gaussian"})
            QTest::newRow(filter) << filter;
    }

    void aMirrorThrowsAPointLightOnTheFloor() {
        QFETCH(const QString, filter);
        // No ray from the camera can find this light, which is that of the lamp's mirror image at (2, 0, 2).
        const Scene scene = sceneFrom(R"("render": {"width": 16, "height": 16, "samples": 4096, "depth": 2},
            "materials": [{"name": "White", "base_color": [1, 1, 1], "ior": 1},
                          {"name": "Mirror", "base_color": [1, 1, 1], "metallic": 1, "roughness": 0}],
            "nodes": [{"type": "plane", "position": [0.1, 0, 0], "size": [0.2, 0.2], "materials": ["White"]},
                      {"type": "plane", "position": [1, 0, 1], "rotation": [0, -90, 0], "size": [0.3, 0.3],
                       "materials": ["Mirror"]},
                      {"type": "point_light", "position": [0, 0, 2], "radius": 0, "power": 100},
                      {"type": "camera", "position": [0, 0, 1], "projection": "orthographic",
                       "orthographic_size": 0.1}])");
        const double mirrored = 100 / (4 * std::numbers::pi * 8) * std::sqrt(0.5) / std::numbers::pi;
        const std::string setting = "render.filter=" + filter.toStdString();
        const Picture direct = pictureOf(scene, {setting, "render.depth=1"}), both = pictureOf(scene, {setting});
        // The floor's edge runs down the middle, and is as sharp in both lights.
        for (const int x : {7, 8, 9}) {
            double added = 0, covered = 0;
            for (int y = 0; y < side; ++y)
                added += pixelAt(both, x, y).g - pixelAt(direct, x, y).g,
                    covered += pixelAt(direct, x, y).g / pixelAt(direct, 12, y).g;
            COMPARE_NEAR(added / side, mirrored * covered / side, 0.03 * mirrored);
        }
    }

    void causticsLightenAShadowOnTheGround() {
        const Scene scene = with(stageWith(glassware + R"({"type": "sun_light", "angle": 10, "rotation": [0, 40, 0]})"),
                                 {"Floor.visible=false", "Wall.visible=false", "world.ground=true",
                                  "world.backdrop=color", "world.backdrop_color=0.5,0.5,0.5", "render.depth=4"});
        const double opaque = brightnessOf(scene, {"render.samples=4096", "Ball.materials=Black"});
        const double clear = brightnessOf(scene, {"render.samples=4096"});
        QCOMPARE_GT(clear, 1.05 * opaque);
        const Estimate plain(scene, fewSamples, 8);
        COMPARE_NEAR(clear, std::reduce(plain.means.begin(), plain.means.end()) / (side * side), 0.01 * clear);
    }

    void threadsDoNotChangeIt() {
        const Scene scene =
            with(stageWith(glassware + bulb), {"render.width=96", "render.height=64", "render.samples=40"});
        const auto withThreads = [&](std::size_t threads) {
            const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
            return pictureOf(scene).pixels;
        };
        QVERIFY(withThreads(1) == withThreads(4));
    }
};

QTEST_GUILESS_MAIN(SurveyTest)
#include "survey_test.moc"
