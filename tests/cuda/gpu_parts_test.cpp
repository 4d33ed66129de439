#include "render/cuda/buffer.h"
#include "render/cuda/launch.h"
#include "render/cuda/pace.h"
#include "tests/cuda/strict_device.h"
#include "tests/support/scenes.h"

#include <numeric>
#include <random>

using namespace raystage::cuda;

class GpuPartsTest : public QObject {
    Q_OBJECT

    static float exactSumOf(const std::vector<float>& terms) {
        ExactSums::Integer coarse = 0, fine = 0;
        const ExactSums sums{&coarse, &fine};
        for (const float term : terms)
            sums.add(0, term);
        return sums[0];
    }

private slots:
    void sumsAreExactInAnyOrder() {
        std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): a failure must be repeatable
        for (const float scale : {1e-5f, 1.0f, 300.0f, 1e13f}) {
            std::vector<float> terms(10'000);
            std::ranges::generate(terms, [&] { return scale * std::uniform_real_distribution(-0.5f, 1.0f)(random); });
            const float sum = exactSumOf(terms);
            COMPARE_NEAR(sum / std::accumulate(terms.begin(), terms.end(), 0.0), 1, 2e-7);
            std::ranges::shuffle(terms, random);
            QVERIFY(exactSumOf(terms) == sum);
        }
        QCOMPARE(exactSumOf({1e9f, 0.001f, -1e9f}), 0.001f);
        QCOMPARE(exactSumOf(std::vector(1000, 1e29f)), 1000 * ExactSums::largestTerm);
    }

    void aFullQueueCountsWhatItDrops() {
        std::vector<uint32_t> words(Records<Tile>::bytesFor(64) / 4);
        uint32_t size = 0;
        const Queue<Tile> queue{{words.data()}, &size, 30, 3};
        for (uint32_t tile = 1; tile <= 5; ++tile)
            queue.push({.x = tile, .firstSlot = 10 * tile});
        QCOMPARE(size, 5);
        QVERIFY(queue.holds(2) && !queue.holds(3));
        QCOMPARE(queue[2].firstSlot, 30);
        QCOMPARE(std::reduce(words.begin(), words.end()), 66);
    }

    void wavesAreAsLargeAsAShortStepAllows() {
        const auto settledAt = [](double secondsPerRay) {
            Pace pace(100'000);
            for (int step = 0; step < 9; ++step)
                pace.note(pace.rays(), pace.rays() * secondsPerRay);
            pace.note(10, 0.001);
            return pace.rays();
        };
        QCOMPARE(settledAt(1e-9), 400'000);
        COMPARE_NEAR(settledAt(1e-6) * 1e-6, Pace::stepSeconds, 1e-5);
        QCOMPARE(settledAt(1), 12'501);
    }

    void theStrictDeviceRefusesWhatACardWould_data() {
        QTest::addColumn<QString>("fault");
        for (const char* fault : {"none", "host pointer", "overrun", "released"})
            QTest::addRow("%s", fault) << fault;
    }
    void theStrictDeviceRefusesWhatACardWould() {
        QFETCH(QString, fault);
        const StrictDriver driver;
        const std::unique_ptr<Device> device = driver.open();
        Buffer coarse(*device), fine(*device);
        std::vector<ExactSums::Integer> onHost(4, 7);
        Launch launch{.sums = {coarse.reserve<ExactSums::Integer>(4), fine.reserve<ExactSums::Integer>(4)}};
        if (fault == "host pointer")
            launch.sums.fine = onHost.data();
        if (fault == "released")
            fine.resize(0);
        const auto run = [&] {
            device->launch(Stage::Clear, launch, fault == "overrun" ? 5 : 3);
            device->download(std::as_writable_bytes(std::span(onHost)), coarse.as());
        };
        if (fault != "none") {
            QVERIFY_THROWS_EXCEPTION(DeviceFailure, run());
            return;
        }
        run();
        QCOMPARE(onHost, (std::vector<ExactSums::Integer>{0, 0, 0, ~0ull}));
    }
};

QTEST_GUILESS_MAIN(GpuPartsTest)
#include "gpu_parts_test.moc"
