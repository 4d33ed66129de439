#include "render/cpu/instruction_sets.h"
#include "render/engine/final_render.h"
#include "render/image/display.h"
#include "tests/render/sessions.h"
#include "tests/support/scratch.h"

#include <tbb/global_control.h>

#include <random>

using namespace raystage;

class EngineTest : public QObject {
    Q_OBJECT

    QByteArray chosenSet_ = qgetenv("RAYSTAGE_CPU");

private slots:
    void cleanup() { qputenv("RAYSTAGE_CPU", chosenSet_); }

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

    void aLargePictureIsSketchedFirstAndEndsTheSame() {
        const Scene scene = with(stillLife(), {"render.mode=solid", "render.samples=1", "render.width=701",
                                               "render.height=467", "render.region_start=0.2,0.1"});
        std::vector<Picture> previews;
        const Picture last =
            renderScene(scene, {{}, [&](Picture picture) { previews.push_back(std::move(picture)); }}).picture;
        QVERIFY(last.pixels == renderScene(scene).picture.pixels);
        QCOMPARE(previews.size(), 1);
        QCOMPARE(std::pair(previews[0].width, previews[0].height), std::pair(last.width, last.height));
        COMPARE_NEAR(meanDifference(toDisplayBytes(previews[0], {}), toDisplayBytes(last, {})), 0, 2);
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

    void anySeriesOfDragsShowsWhatAFreshSessionDoes() {
        Scene scene = with(stillLife(), {"render.samples=4"});
        const Id group = scene.nextId();
        scene = applyEdits(scene, {Add{Entity(Kind::Group, group)}, Reparent{named(scene, "Spot").id, group},
                                   Reparent{named(scene, "Box").id, group}})
                    .scene;
        std::vector<Id> nodes{group}, materials;
        for (const Entity* entity : scene.all())
            if (entity->info().family == Family::Shape || entity->kind == Kind::Material)
                (entity->kind == Kind::Material ? materials : nodes).push_back(entity->id);
        std::mt19937 random(7); // NOLINT(bugprone-random-generator-seed): a failure must be repeatable
        const auto anyOf = [&](const auto& values) { return values[random() % std::size(values)]; };
        const auto size = [&] { return anyOf(std::array{0.0, 0.6, 1.0, 1.0, 1.3}); };
        Watched watched;
        Id node = group;
        for (int step = 0; step < 60; ++step) {
            node = random() % 3 == 0 ? anyOf(nodes) : node;
            const Edit edit = anyOf(Edits{setTo(node, keys::node::position, {size(), size(), random() % 99 / 200.0}),
                                          setTo(node, keys::node::scale, {1, 1, size()}),
                                          setTo(nodes.back(), keys::shape::materials, {anyOf(materials)}),
                                          setTo(anyOf(materials), keys::material::emission, glm::dvec3(size())),
                                          setTo(anyOf(materials), keys::material::alpha, std::min(size(), 1.0))});
            scene = applyEdits(scene, {edit}).scene;
            const ViewRequest request = requestFor(scene, step % 2 ? Mode::Path : Mode::Whitted);
            COMPARE_NEAR(meanDifference(watched.finished(request)->rgba, Watched().finished(request)->rgba), 0, 0.02);
        }
    }

    void aRegionIsThatPartOfTheWholePicture() {
        const Scratch scratch;
        const Scene scene = with(
            stillLife(), {"world.backdrop=image",
                          "world.backdrop_image=" + scratch.write("ramp.pgm", "P2 2 2 255 0 99 180 255\n").string()});
        const Picture whole = renderScene(scene).picture;
        const Picture part =
            renderScene(with(scene, {"render.region_start=0.8,0.2", "render.region_end=0.4,0.7"})).picture;
        QCOMPARE(std::pair(part.width, part.height), std::pair(30, 25));
        for (int at = 0; at < 30 * 25; ++at)
            COMPARE_NEAR(distance(part.overBackdrop(at), whole.overBackdrop((10 + at / 30) * 75 + 30 + at % 30)), 0,
                         1e-4);
    }

    void aViewIsRefinedOnlyInItsRegion() {
        Watched watched;
        ViewRequest request = requestFor(stillLife(), Mode::Path);
        request.wantsLinear = true;
        const auto whole = watched.finished(request);
        request.regionEnd = {0.4, 1};
        const auto part = watched.finished(request);
        float inside = 0, outside = 0;
        for (int at = 0; at < 75 * 50; ++at)
            (at % 75 < 30 ? inside : outside) += distance(part->linear[at], whole->linear[at]);
        COMPARE_NEAR(inside, 0, 0.01);
        QCOMPARE_GT(outside, 10);
    }

    void finishingEarlyStillDenoises() {
        std::stop_source finish;
        const auto soon = [&](const Progress& progress) { progress.samples > 0 && finish.request_stop(); };
        bool wasDenoised = false;
        const auto watch = [&](const Progress& progress) { soon(progress), wasDenoised = progress.isDenoising; };
        const Scene endless = with(stillLife(), {"render.samples=1000000", "render.denoise=true"});
        QCOMPARE_LT(renderScene(endless, {watch}, {}, finish.get_token()).samples, 1000000);
        QVERIFY(wasDenoised);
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
        QTRY_VERIFY(watched.failure().contains("gone.exr"));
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
        QVERIFY(watched.session.isResting() && !watched.latest());
        watched.session.setPaused(false);
        QCOMPARE(watched.finished(request)->samples, 16);
    }
};

QTEST_GUILESS_MAIN(EngineTest)
#include "engine_test.moc"
