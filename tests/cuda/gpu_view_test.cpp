#include "tests/cuda/showroom.h"
#include "tests/render/sessions.h"

#include <future>

using namespace raystage;

/// The viewport through the GPU's back end, on the strict device.
class GpuViewTest : public QObject {
    Q_OBJECT

    static ViewRequest requestOn(const cuda::Driver* driver, const Scene& scene, Mode mode = Mode::Path) {
        ViewRequest request = requestFor(with(scene, {"render.samples=2"}), mode);
        request.wantsLinear = true;
        request.driver = driver;
        return request;
    }

    Swatches swatches_;

private slots:
    void framesAreTheCpusAfterEveryEdit() {
        const cuda::StrictDriver driver;
        Watched onGpu, onCpu;
        Scene scene = showroom();
        int edits = 0;
        for (const char* change : {"render.seed=3",
                                   "Box.position=0,0.7,0",
                                   "Box.rotation=20,0,0",
                                   "Ring.scale=1,2,1",
                                   "Ball.scale=1,2,1",
                                   "Paint.base_color=0,0,1",
                                   "Paint.roughness_map=noise",
                                   "Paint.base_color_map=@byte.png",
                                   "Metal.normal_map=@word.png",
                                   "Paint.base_color_map=@float.exr",
                                   "Paint.alpha=0.3",
                                   "Cone.position=0,-1,1",
                                   "Glow.emission_strength=0",
                                   "Metal.emission=1,1,0",
                                   "Spot.power=900",
                                   "Box.materials=Glass",
                                   "world.environment=uniform",
                                   "world.strength=0",
                                   "world.strength=2",
                                   "world.environment=image world.image=@float.exr",
                                   "Eye.position=1,-5,3",
                                   "Ring.visible=false",
                                   "Ring.visible=true",
                                   "Ring.tube_radius=0.05",
                                   "Mesh.scale=1,2,0"}) {
            scene = with(scene, swatches_.changes(change));
            for (const Mode mode : {Mode::Path, ++edits % 2 == 0 ? Mode::Whitted : Mode::Path}) {
                const auto frame = onGpu.finished(requestOn(&driver, scene, mode));
                const auto expected = onCpu.finished(requestOn(nullptr, scene, mode));
                QCOMPARE(frame->warnings, Warnings());
                QVERIFY2(driftBetween(frame->linear, expected->linear) < 5 * mostDrift, change);
            }
        }
    }

    void framesSayWhatIsUnderEachPixel() {
        const cuda::StrictDriver driver;
        const auto frame = Watched().finished(requestOn(&driver, showroom(), Mode::Solid));
        const auto expected = Watched().finished(requestOn(nullptr, showroom(), Mode::Solid));
        QCOMPARE(frame->warnings, Warnings());
        COMPARE_NEAR(driftBetween(frame->linear, expected->linear), 0, mostDrift);
        QVERIFY(frame->surfaces->nodes == expected->surfaces->nodes);
        QVERIFY(frame->surfaces->materialSlots == expected->surfaces->materialSlots);
        COMPARE_NEAR(driftBetween(frame->surfaces->depths, expected->surfaces->depths), 0, 1e-5);
    }

    void anEditUploadsOnlyWhatItTouches() {
        Scene scene = with(showroom(), swatches_.changes("Ring.segments=256 Paint.base_color_map=@byte.png"));
        Edits crowd;
        for (int index = 0; index < 3000; ++index) {
            Entity box(Kind::Box, Id(fmt::underlying(scene.nextId()) + index));
            crowd.emplace_back(Add{box.set(keys::node::position, glm::dvec3(index % 50 * 2, 9 + index / 50 * 2, 0))});
        }
        scene = applyEdits(scene, crowd).scene;
        const cuda::StrictDriver driver;
        Watched watched;
        watched.finished(requestOn(&driver, scene));
        QCOMPARE_GT(driver.bytesUploaded.load(), 3'000'000);
        for (const auto& [change, mostBytes] : {std::pair("Eye.position=1,-5,3", 4'000),
                                                {"Metal.roughness=0.6", 8'000},
                                                {"Spot.power=5", 40'000},
                                                {"Ring.position=-1.3,0,0", 40'000}}) {
            driver.bytesUploaded = 0;
            scene = with(scene, {change});
            QCOMPARE(watched.finished(requestOn(&driver, scene))->warnings, Warnings());
            QVERIFY2(std::cmp_less(driver.bytesUploaded.load(), mostBytes),
                     fmt::format("{} uploads {} bytes", change, driver.bytesUploaded.load()).c_str());
        }
    }

    void theDeviceCanBeChangedAndTriedAgain() {
        cuda::StrictDriver driver;
        Watched watched;
        Scene scene = showroom();
        const auto isShownRightly = [&](const ViewFrame& frame) {
            return driftBetween(frame.linear, Watched().finished(requestOn(nullptr, scene))->linear) < 5 * mostDrift;
        };
        watched.finished(requestOn(nullptr, scene));
        scene = with(scene, {"Box.position=0,1,0"});
        QVERIFY(isShownRightly(*watched.finished(requestOn(&driver, scene))));
        driver.memory = driver.bytesHeld + 100'000;

        scene = with(scene, {"Ring.segments=512"});
        auto frame = watched.finished(requestOn(&driver, scene));
        VERIFY_CONTAINS(frame->warnings.at(0).c_str(), "the CPU took over");
        QVERIFY(isShownRightly(*frame));
        QCOMPARE(driver.bytesHeld.load(), 0);

        scene = with(scene, {"Ring.visible=false"});
        QCOMPARE(watched.finished(requestOn(&driver, scene))->warnings, Warnings());
        QCOMPARE_GT(driver.bytesHeld.load(), 0);

        scene = with(scene, {"Box.position=0,-1,0"});
        QVERIFY(isShownRightly(*watched.finished(requestOn(nullptr, scene))));
        QCOMPARE(driver.bytesHeld.load(), 0);
    }

    void theRayInspectorFollowsMoves() {
        const cuda::StrictDriver driver;
        Watched watched;
        const auto nodeInTheMiddle = [&](const Scene& scene) {
            watched.finished(requestOn(&driver, scene));
            std::promise<Id> node;
            watched.session.inspect({0.5, 0.5}, 0, [&](const auto& rays) { node.set_value(rays.at(0).node); });
            return node.get_future().get();
        };
        QCOMPARE(nodeInTheMiddle(stillLife()), named(stillLife(), "Box").id);
        QCOMPARE(nodeInTheMiddle(with(stillLife(), {"Box.position=0,3,0"})), Id::None);
    }
};

QTEST_GUILESS_MAIN(GpuViewTest)
#include "gpu_view_test.moc"
