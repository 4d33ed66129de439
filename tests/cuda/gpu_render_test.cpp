#include "render/cuda/launch.h"
#include "tests/cuda/showroom.h"

using namespace raystage;

/// Final renders through the GPU's back end, on the strict device.
class GpuRenderTest : public QObject {
    Q_OBJECT

    Swatches swatches_;

private slots:
    void picturesAreTheCpus_data() {
        QTest::addColumn<QString>("changes");
        const std::pair<const char*, QString> cases[] = {
            {"plain", ""},
            {"layers", "Paint.sheen=0.5 Metal.anisotropy=0.7 Glass.absorption_color=1,0.6,0.8 Glass.roughness=0.2 "
                       "Sheet.transmission=0.6 Sheet.thin_walled=true world.ground_reflection=0.5"},
            {"classic", "Paint.model=phong Paint.reflectivity=0.3 Sheet.model=oren_nayar Metal.model=lambert "
                        "Bulb.classic=true world.environment=none Panel.shape=disc"},
            {"maps", "Paint.base_color_map=@byte.png Paint.normal_map=@word.png Metal.roughness_map=@float.exr "
                     "Glow.emission_map=@word.png Glass.bump_map=noise Sheet.vertex_colors=true "
                     "Sheet.base_color_map=checker Sheet.base_color_map_coordinates=uv2"},
            {"holes", "Paint.alpha_map=@byte.png Metal.alpha=0.4 Glass.alpha_map=checker Ball.scale=1,1.4,0.7"},
            {"photograph", "world.environment=image world.image=@float.exr Eye.depth_of_field=true Eye.f_stop=0.3 "
                           "render.filter=tent render.strategy=lights"},
            {"sky", "world.environment=sky Eye.projection=orthographic Eye.shift=0.1,0 world.backdrop=transparent "
                    "render.depth=2 render.clamp=1"},
            {"region", "render.region_start=0.3,0.2 render.region_end=0.9,0.7 world.ground=false"},
            {"very bright", "Glow.emission_strength=1e9 render.clamp=0"},
            {"very dim", "world.environment=none Spot.power=1e-4 Bulb.power=1e-5 Panel.power=0 Sun.strength=0 "
                         "Glow.emission_strength=1e-6"},
        };
        for (const char* mode : {"path", "whitted", "solid"})
            for (const auto& [name, changes] : cases)
                QTest::addRow("%s, %s", mode, name) << QString("render.mode=%1 %2").arg(mode, changes);
    }
    void picturesAreTheCpus() {
        QFETCH(QString, changes);
        const Scene scene = with(with(showroom(), swatches_.changes(changes)), {"render.passes=true"});
        const cuda::StrictDriver driver;
        const RenderResult result = renderOn(driver, scene);
        const Picture expected = renderScene(scene).picture;
        QCOMPARE(result.warnings, Warnings());
        QCOMPARE_GT(driver.launches.load(), 0);
        QCOMPARE(driver.bytesHeld.load(), 0);
        COMPARE_NEAR(driftBetween(result.picture.pixels, expected.pixels), 0, mostDrift);

        QCOMPARE(result.picture.passes.size(), expected.passes.size());
        for (std::size_t index = 0; index < expected.passes.size(); ++index) {
            const Pass &pass = result.picture.passes[index], &wanted = expected.passes[index];
            // A mask's names are floats of any size, so they count only as equal or not.
            const double drift =
                !pass.name.starts_with("Crypto")
                    ? driftBetween(pass.values, wanted.values)
                    : std::transform_reduce(pass.values.begin(), pass.values.end(), wanted.values.begin(), 0.0,
                                            std::plus(), std::not_equal_to()) /
                          pass.values.size();
            QVERIFY2(drift < 5 * mostDrift, fmt::format("{} is off by {}", pass.name, drift).c_str());
        }
    }

    void surveyedPicturesAndTheirPhotonsAreTheCpus() {
        for (const char* floor :
             {"Floor.visible=true", "Floor.visible=false world.ground=true Metal.coat=1 render.region_start=0.2,0"}) {
            const Scene scene = with(causticStage(), wordsOf(floor));
            cuda::StrictDriver driver;
            int splats = 0;
            driver.beforeLaunch = [&](cuda::Stage stage) { splats += stage == cuda::Stage::Splats; };
            const RenderResult result = renderOn(driver, scene);
            QCOMPARE(result.warnings, Warnings());
            QCOMPARE_GT(splats, 0);
            COMPARE_NEAR(driftBetween(result.picture.pixels, renderScene(scene).picture.pixels), 0, mostDrift);
        }
    }

    void aMeshMayEndWithAnEmptySlot() {
        const Mesh mesh(
            MeshData{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}}, .triangles = {{0, 1, 2}}, .slotEnds = {1, 1}});
        const Scene room = showroom();
        const Scene scene =
            applyEdits(room, {Add{Entity(Kind::Mesh, room.nextId()).set(keys::shape::mesh, mesh)}}).scene;
        QCOMPARE(renderOn(cuda::StrictDriver(), scene).warnings, Warnings());
    }

    void aSceneMayBeEmpty() {
        const Scene scene = sceneFrom(R"("render": {"width": 3, "height": 1, "denoise": false},
            "world": {"environment": "uniform", "color": [0.25, 0.25, 0.25]}, "nodes": [{"type": "camera"}])");
        for (const char* world : {"world.environment=uniform", "world.environment=none"}) {
            const RenderResult result = renderOn(cuda::StrictDriver(), with(scene, {world}));
            QCOMPARE(result.warnings, Warnings());
            COMPARE_NEAR(driftBetween(result.picture.pixels, pictureOf(scene, {world}).pixels), 0, 1e-6);
        }
    }

    void adaptiveSamplingSparesWhatIsFinished() {
        const Scene scene =
            with(showroom(), {"render.samples=256", "render.noise_threshold=0.2", "render.denoise=true"});
        const RenderResult result = renderOn(cuda::StrictDriver(), scene), expected = renderScene(scene);
        QCOMPARE(result.warnings, Warnings());
        QCOMPARE_LT(result.samples, 256);
        QCOMPARE(result.samples, expected.samples);
        COMPARE_NEAR(driftBetween(result.picture.pixels, expected.picture.pixels), 0, mostDrift);
    }

    void pixelsFollowNeitherTheOrderOfThreadsNorTheCard() {
        cuda::StrictDriver other;
        other.runsBackwards = true;
        other.residentThreads = 75;
        for (const char* mode : {"render.mode=path", "render.mode=whitted"}) {
            const Scene scene = with(showroom(), {mode, "world.ground_reflection=0.5", "Paint.alpha=0.5"});
            const RenderResult result = renderOn(other, scene);
            QCOMPARE(result.warnings, Warnings());
            QVERIFY(result.picture.pixels == renderOn(cuda::StrictDriver(), scene).picture.pixels);
        }
    }

    void raysMayBranchBeyondTheStack() {
        std::string panes;
        for (int pane = 0; pane < 12; ++pane)
            panes += fmt::format(
                R"({{"type": "plane", "position": [0, 0, {}], "size": [99, 99], "materials": ["G"]}},)", -pane);
        const Scene scene =
            sceneFrom(R"("render": {"mode": "whitted", "width": 9, "height": 8, "depth": 12, "rays_per_pixel": 1},
            "world": {"environment": "studio"},
            "materials": [{"name": "G", "transmission": 1, "thin_walled": true, "ior": 3, "alpha": 0.6}],
            "nodes": [)" +
                      panes + R"({"type": "camera", "position": [0, 0, 1]}])");
        cuda::StrictDriver driver;
        driver.residentThreads = 16;
        std::vector<std::size_t> held;
        driver.beforeLaunch = [&](cuda::Stage stage) {
            if (stage == cuda::Stage::Whitted)
                held.push_back(driver.bytesHeld);
        };
        const RenderResult result = renderOn(driver, scene);
        QCOMPARE(result.warnings, Warnings());
        QCOMPARE_GT(held.back(), held.front());
        COMPARE_NEAR(driftBetween(result.picture.pixels, renderScene(scene).picture.pixels), 0, mostDrift);
    }

    void aStopLaunchesNoFurtherWave() {
        std::stop_source stop;
        cuda::StrictDriver driver;
        int groups = 0, wavesAfter = 0;
        driver.beforeLaunch = [&](cuda::Stage stage) {
            groups += stage == cuda::Stage::Clear;
            wavesAfter += stage == cuda::Stage::Trace && stop.stop_requested();
            if (groups == 3 && stage == cuda::Stage::Trace)
                stop.request_stop();
        };
        const RenderResult result =
            renderScene(with(showroom(), {"render.samples=100"}), {}, stop.get_token(), {}, &driver);
        QCOMPARE(wavesAfter, 0);
        QCOMPARE_LT(result.samples, 100);
        const Scene finished = with(showroom(), {fmt::format("render.samples={}", result.samples)});
        COMPARE_NEAR(driftBetween(result.picture.pixels, renderScene(finished).picture.pixels), 0, mostDrift);
    }

    void theCpuTakesASceneThatDoesNotFit() {
        const Scene scene = with(showroom(), {"render.samples=2", "Paint.base_color_map=checker"});
        const Picture expected = renderScene(scene).picture;
        cuda::StrictDriver driver;
        std::size_t needed = 0;
        driver.beforeLaunch = [&](cuda::Stage) { needed = std::max(needed, driver.bytesHeld.load()); };
        QCOMPARE(renderOn(driver, scene).warnings, Warnings());
        driver.beforeLaunch = {};
        for (const double share : {0.0, 0.01, 0.1, 0.3, 0.6, 0.999}) {
            driver.memory = share * needed;
            const RenderResult result = renderOn(driver, scene);
            QCOMPARE(result.warnings, Warnings{"the CPU took over from the GPU: the strict device is full"});
            QCOMPARE(driver.bytesHeld.load(), 0);
            COMPARE_NEAR(driftBetween(result.picture.pixels, expected.pixels), 0, mostDrift);
        }
    }

    void theCpuFinishesWhatAFailedDeviceLeft_data() {
        QTest::addColumn<cuda::Stage>("failing");
        QTest::addColumn<int>("successes");
        QTest::addRow("at once") << cuda::Stage::Clear << 0;
        QTest::addRow("within the first pass") << cuda::Stage::Resolve << 1;
        QTest::addRow("within a later pass") << cuda::Stage::Resolve << 6;
        QTest::addRow("among the masks") << cuda::Stage::FindParts << 3;
    }
    void theCpuFinishesWhatAFailedDeviceLeft() {
        QFETCH(cuda::Stage, failing);
        QFETCH(int, successes);
        const Scene scene = with(showroom(), {"render.passes=true", "render.samples=20"});
        cuda::StrictDriver driver;
        driver.residentThreads = 256;
        driver.beforeLaunch = [&](cuda::Stage stage) {
            if (stage == failing && successes-- == 0)
                throw cuda::DeviceFailure("it fell off the bus");
        };
        const RenderResult result = renderOn(driver, scene), expected = renderScene(scene);
        QCOMPARE(result.warnings, Warnings{"the CPU took over from the GPU: it fell off the bus"});
        QCOMPARE(result.samples, 20);
        COMPARE_NEAR(driftBetween(result.picture.pixels, expected.picture.pixels), 0, mostDrift);
        const auto depthsOf = [](const Picture& picture) {
            return std::ranges::find(picture.passes, "depth", &Pass::name)->values;
        };
        COMPARE_NEAR(driftBetween(depthsOf(result.picture), depthsOf(expected.picture)), 0, mostDrift);
    }
};

QTEST_GUILESS_MAIN(GpuRenderTest)
#include "gpu_render_test.moc"
