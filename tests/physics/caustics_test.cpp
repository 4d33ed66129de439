// Camera paths cannot find these lights behind glass, so without photons each of these floors would be black.
#include "tests/support/rendering.h"

using namespace raystage;

namespace {

/// The brightness of a patch of floor at the origin, over that without what is called "Glass".
double shareThrough(const std::string& nodes, const std::vector<std::string>& changes) {
    const Scene scene = with(sceneFrom(R"("render": {"width": 16, "height": 16, "samples": 2048, "depth": 4},
        "materials": [{"name": "Matte", "model": "lambert"},
                      {"name": "Clear", "transmission": 1, "roughness": 0, "base_color": [1, 1, 1]}],
        "nodes": [{"type": "plane", "size": [0.3, 0.3], "materials": ["Matte"]},
                  {"type": "camera", "position": [0, 0, 0.2], "projection": "orthographic", "orthographic_size": 0.2}, )" +
                                       nodes + "]"),
                             changes);
    return brightnessOf(scene) / brightnessOf(scene, {"Glass.visible=false"});
}

const std::string sun = R"({"type": "sun_light"}, )";
const std::string pane =
    R"({"type": "plane", "name": "Glass", "position": [0, 0, 2], "size": [0.4, 0.4], "materials": ["Clear"]})";

/// Of light that meets a thin wall head on, with its reflections between the two faces.
constexpr double reflectance = 0.04, throughAWall = (1 - reflectance) / (1 + reflectance);

} // namespace

class CausticsTest : public QObject {
    Q_OBJECT

private slots:
    void theSunShinesThroughAPaneFromEitherSide() {
        for (const char* turn : {"Glass.rotation=0,0,0", "Glass.rotation=180,0,0"})
            COMPARE_NEAR(shareThrough(sun + pane, {"Clear.thin_walled=true", turn}), throughAWall, 0.02);
    }

    void andThroughOneThatIsHalfThere() {
        COMPARE_NEAR(shareThrough(sun + pane, {"Clear.thin_walled=true", "Clear.alpha=0.5"}), (1 + throughAWall) / 2,
                     0.02);
    }

    void andThroughADenseMesh() {
        const std::string bubble = R"({"type": "sphere", "name": "Glass", "position": [0, 0, 2], "segments": 720,
            "exact": false, "materials": ["Clear"]})";
        const double dense = shareThrough(sun + bubble, {"Clear.thin_walled=true"});
        QCOMPARE_GT(dense, throughAWall * throughAWall); // the inside of its rim throws more
        COMPARE_NEAR(dense, shareThrough(sun + bubble, {"Clear.thin_walled=true", "Glass.exact=true"}), 0.03);
    }

    void andThroughASmallPaneAmongManyLargeOnes() {
        std::string nodes = sun + pane;
        for (int index = 0; index < 100; ++index)
            nodes += fmt::format(R"(, {{"type": "plane", "position": [{}, 0, -1], "size": [100, 100],
                                        "materials": ["Clear"]}})",
                                 200 * (index + 1));
        COMPARE_NEAR(shareThrough(nodes, {"Clear.thin_walled=true"}), throughAWall, 0.03);
    }

    void aLampShinesOutOfAGlobe() {
        const std::string lamp = R"({"type": "point_light", "position": [0, 0, 0.8], "radius": 0},
            {"type": "sphere", "name": "Glass", "position": [0, 0, 0.8], "radius": 0.1, "materials": ["Clear"]})";
        // From the centre, all light meets the glass head on, and what is reflected comes out at the other side.
        // Radiance is not scaled by the IOR squared, as in Blender, so the magnified lamp gives that much more.
        constexpr double gain = 1.5 * 1.5;
        COMPARE_NEAR(shareThrough(lamp, {}) / gain, 1, 0.03);
        COMPARE_NEAR(shareThrough(lamp, {"Clear.absorption_color=0.5,0.5,0.5", "Clear.absorption_distance=0.1"}) / gain,
                     0.5 * (1 - reflectance), 0.02);
    }
};

QTEST_GUILESS_MAIN(CausticsTest)
#include "caustics_test.moc"
