#include "render/cpu/instruction_sets.h"
#include "render/engine/final_render.h"
#include "render/engine/view_session.h"
#include "render/image/display.h"
#include "scenegraph/model/transform.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch.h"

#include <tbb/global_control.h>

#include <mutex>

using namespace raystage;

namespace {

/// A little of everything, seen from straight above.
Scene stillLife() {
    return sceneFrom(R"("render": {"width": 75, "height": 50, "samples": 24, "noise_threshold": 0, "denoise": false},
        "world": {"environment": "studio", "ground": true, "ground_height": -0.5},
        "materials": [{"name": "Paint", "base_color": [0.8, 0.1, 0.1]}, {"name": "Glass", "transmission": 1},
                      {"name": "Veil", "alpha": 0.5, "emission": [1, 1, 0]}],
        "nodes": [{"type": "box", "name": "Box", "materials": ["Paint"]},
                  {"type": "sphere", "position": [1.2, 0, 0], "materials": ["Glass"]},
                  {"type": "torus", "position": [-1.2, 0, 0], "materials": ["Veil"]},
                  {"type": "spot_light", "name": "Spot", "position": [0, 0, 3]},
                  {"type": "camera", "name": "Eye", "position": [0, 0, 6]}])");
}

ViewRequest requestFor(const Scene& scene, Mode mode) {
    const Entity& camera = named(scene, "Eye");
    return {scene, viewThrough(camera, localMatrix(camera), 1.5), 75, 50, mode};
}

/// A session, and what it has delivered.
class Watched {
public:
    std::shared_ptr<const ViewFrame> finished(const ViewRequest& request) {
        session.post(request);
        std::shared_ptr<const ViewFrame> frame;
        if (!QTest::qWaitFor([&] { return (frame = latest()) && frame->request == request && frame->isFinal; }, 60000))
            throw Error("no finished frame came: {}", failure().toStdString());
        return frame;
    }
    std::shared_ptr<const ViewFrame> latest() {
        const std::scoped_lock lock(mutex_);
        return latest_;
    }
    QString failure() {
        const std::scoped_lock lock(mutex_);
        return failure_;
    }

private:
    std::mutex mutex_;
    std::shared_ptr<const ViewFrame> latest_;
    QString failure_;

public:
    ViewSession session{{[this](std::shared_ptr<const ViewFrame> frame) {
                             const std::scoped_lock lock(mutex_);
                             latest_ = std::move(frame);
                         },
                         [this](const std::string& message) {
                             const std::scoped_lock lock(mutex_);
                             failure_ = message.c_str();
                         }}};
};

double meanDifference(const std::vector<std::uint8_t>& a, const std::vector<std::uint8_t>& b) {
    double sum = 0;
    for (std::size_t at = 0; at < a.size(); ++at)
        sum += std::abs(a[at] - b.at(at));
    return sum / a.size();
}

} // namespace

class EngineTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { qunsetenv("RAYSTAGE_CPU"); }

    void pixelsFollowTheSeedAndNotTheThreads() {
        const Scene scene =
            with(stillLife(), {"render.denoise=true", "render.noise_threshold=0.03", "render.samples=100"});
        const Picture usual = renderScene(scene).picture;
        QVERIFY(renderScene(with(scene, {"render.seed=1"})).picture.pixels != usual.pixels);
        const tbb::global_control one(tbb::global_control::max_allowed_parallelism, 1);
        QVERIFY(renderScene(scene).picture.pixels == usual.pixels);
    }

    void everyInstructionSetAgreesWithPlainFloats() {
        const Scene scene = with(stillLife(), {"Paint.coat=1", "Paint.sheen=0.5", "Paint.anisotropy=0.5",
                                               "Paint.bump_map=noise", "Glass.absorption_color=1,0.9,1",
                                               "world.ground_reflection=0.3", "Eye.depth_of_field=true"});
        for (const char* mode : {"render.mode=path", "render.mode=whitted", "render.mode=solid"}) {
            const auto bytesWith = [&](const std::string& name) {
                qputenv("RAYSTAGE_CPU", name);
                return toDisplayBytes(renderScene(with(scene, {mode})).picture, {});
            };
            const std::vector<std::uint8_t> plain = bytesWith("scalar");
            for (const std::string& name : availableInstructionSets())
                COMPARE_NEAR(meanDifference(bytesWith(name), plain), 0, 0.05);
        }
        qputenv("RAYSTAGE_CPU", "mmx");
        VERIFY_CONTAINS(errorOf([] { renderScene(stillLife()); }), "sse4.2");
    }

    void progressRunsFromNothingToAll() {
        std::vector<double> fractions;
        int previews = 0;
        const RenderResult result =
            renderScene(stillLife(), {[&](const Progress& p) { fractions.push_back(p.fraction); },
                                      [&](const Picture&) { ++previews; }});
        QCOMPARE(result.samples, 24);
        QCOMPARE(fractions.front(), 0);
        QCOMPARE(fractions.back(), 1);
        QVERIFY(std::ranges::is_sorted(fractions));
        QCOMPARE_GT(previews, 0);
    }

    void aStopKeepsWhatWasDone() {
        const Scene endless = with(stillLife(), {"render.samples=1000000"});
        std::stop_source stop;
        const auto stopSoon = [&](const Progress& progress) { progress.samples > 0 && stop.request_stop(); };
        const RenderResult result = renderScene(endless, {stopSoon}, stop.get_token());
        QCOMPARE_LT(result.samples, 1000000);
        COMPARE_NEAR(meanOf(result.picture).r, meanOf(renderScene(stillLife()).picture).r, 0.01);
        QVERIFY_THROWS_EXCEPTION(Cancelled, renderScene(endless, {}, stop.get_token()));
    }

    void aTimeLimitEndsARender() {
        const RenderResult result =
            renderScene(with(stillLife(), {"render.samples=1000000", "render.time_limit=0.05"}));
        QCOMPARE_GT(result.samples, 0);
        QCOMPARE_LT(result.samples, 1000000);
    }

    void aMissingTextureWarnsAndAMissingEnvironmentFails() {
        const RenderResult result = renderScene(
            with(stillLife(), {"Paint.base_color_map=gone.png", "Paint.metallic=1", "Paint.metallic_map=gone.png",
                               "Paint.emission=1,1,1", "Paint.emission_map=gone.png"}));
        VERIFY_CONTAINS(result.warnings.at(0).c_str(), "gone.png");
        QVERIFY(result.picture.pixels == renderScene(stillLife()).picture.pixels);
        VERIFY_CONTAINS(
            errorOf([] { renderScene(with(stillLife(), {"world.environment=image", "world.image=gone.exr"})); }),
            "gone.exr");
    }

    void theViewportShowsWhatIsExportedAfterEveryEdit() {
        Watched watched;
        Scene scene = stillLife();
        std::vector<std::uint8_t> before;
        for (const char* change :
             {"render.seed=3", "Box.position=0,0.7,0", "Paint.base_color=0,0,1", "Paint.alpha=0.3", "Spot.power=900",
              "world.environment=uniform", "world.strength=0.2", "render.exposure=1", "Eye.position=1,0,5",
              "Box.scale=1,2,0", "Box.visible=false", "render.denoise=true", "render.view_transform=ocio"}) {
            scene = with(scene, {change});
            const std::vector<std::uint8_t> expected =
                toDisplayBytes(renderScene(scene).picture, lookOf(scene.render(), Mode::Path));
            const std::vector<std::uint8_t> shown = watched.finished(requestFor(scene, Mode::Path))->rgba;
            QVERIFY2(meanDifference(shown, expected) < 0.05, change);
            QVERIFY2(before.empty() || meanDifference(shown, before) > 0.2, change);
            before = shown;
        }
    }

    void exposureTakesNoNewSamples() {
        Watched watched;
        const Scene scene = stillLife();
        const auto first = watched.finished(requestFor(scene, Mode::Path));
        const auto second = watched.finished(requestFor(with(scene, {"render.exposure=-1"}), Mode::Path));
        QCOMPARE(second->surfaces, first->surfaces);
        QVERIFY(second->rgba != first->rgba);
    }

    void framesSayWhatIsUnderEachPixel() {
        Watched watched;
        const auto frame = watched.finished(requestFor(stillLife(), Mode::Solid));
        const std::size_t middle = 25 * 75 + 37;
        QCOMPARE(frame->surfaces->nodes[middle], named(stillLife(), "Box").id);
        COMPARE_NEAR(frame->surfaces->depths[middle + 3], 5.5, 1e-5);
        QCOMPARE(frame->surfaces->nodes[0], Id::None);
        QCOMPARE(frame->rgba[3], 0);
        QCOMPARE_GT(frame->rgba[4 * middle], 2 * frame->rgba[4 * middle + 1]);
    }

    void solidModeHasNoNoise() {
        const Scene solid = with(stillLife(), {"render.mode=solid"});
        QVERIFY(renderScene(solid).picture.pixels == renderScene(with(solid, {"render.seed=9"})).picture.pixels);
    }

    void aSessionRecoversFromAFailure() {
        Watched watched;
        const Scene scene = stillLife();
        watched.session.post(requestFor(with(scene, {"world.environment=image", "world.image=gone.exr"}), Mode::Path));
        QTRY_VERIFY_WITH_TIMEOUT(watched.failure().contains("gone.exr"), 60000);
        QCOMPARE(watched.finished(requestFor(scene, Mode::Path))->samples, 24);
    }

    void anEnvironmentThatBreaksOnDiskStaysAsItWas() {
        Watched watched;
        const Scratch scratch;
        const std::string file = scratch.write("sky.pgm", "P2 1 1 255 99\n");
        const Scene scene = with(stillLife(), {"world.environment=image", "world.image=" + file});
        const auto before = watched.finished(requestFor(scene, Mode::Path));
        scratch.write("sky.pgm", "half writ");
        std::filesystem::last_write_time(file, std::filesystem::last_write_time(file) + std::chrono::seconds(1));
        // The colour has no effect on an image, but makes the session read the environment again.
        const auto after = watched.finished(requestFor(with(scene, {"world.color=1,0,0"}), Mode::Path));
        VERIFY_CONTAINS(after->warnings.at(0).c_str(), "sky.pgm");
        COMPARE_NEAR(meanDifference(after->rgba, before->rgba), 0, 0.01);
    }

    void aPausedSessionWaits() {
        Watched watched;
        const ViewRequest request = requestFor(stillLife(), Mode::Solid);
        watched.session.setPaused(true);
        watched.session.post(request);
        QTest::qWait(200);
        QVERIFY(!watched.latest());
        watched.session.setPaused(false);
        QCOMPARE(watched.finished(request)->samples, 16);
    }
};

QTEST_GUILESS_MAIN(EngineTest)
#include "engine_test.moc"
