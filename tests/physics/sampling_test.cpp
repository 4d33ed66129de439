#include "render/compile/distribution_table.h"
#include "render/kernel/image.h"
#include "render/kernel/sampler.h"
#include "scenegraph/schema/srgb.h"
#include "tests/support/scenes.h"

#include <set>

using namespace raystage;
using namespace raystage::kernel;

class SamplingTest : public QObject {
    Q_OBJECT

private slots:
    void everyPairOfDimensionsIsStratified() {
        constexpr int log2Count = 8;
        for (uint32_t pair = 0; pair < 20; ++pair) {
            for (int split = 0; split <= log2Count; ++split) {
                std::set<std::pair<int, int>> cells;
                for (uint32_t sample = 0; sample < 1 << log2Count; ++sample) {
                    const Float2 u = Sampler<float>::of(77, sample, 5).unit(pair);
                    cells.emplace(std::ldexp(u.x, split), std::ldexp(u.y, log2Count - split));
                }
                QCOMPARE(cells.size(), 1u << log2Count);
            }
        }
    }

    void pairsAndPixelsAreIndependent() {
        constexpr int count = 1 << 14;
        double acrossPairs = 0, acrossPixels = 0;
        for (uint32_t sample = 0; sample < count; ++sample) {
            const auto centred = [&](uint32_t pixel, uint32_t pair) {
                return Sampler<float>::of(pixel, sample, 0).unit(pair).x - 0.5;
            };
            acrossPairs += 12 * centred(0, 1) * centred(0, 2) / count;
            acrossPixels += 12 * centred(0, 1) * centred(1, 1) / count;
        }
        COMPARE_NEAR(acrossPairs, 0, 0.04);
        COMPARE_NEAR(acrossPixels, 0, 0.04);
    }

    void theFittedSrgbCurveIsClose() {
        for (int byte = 0; byte < 256; ++byte)
            COMPARE_NEAR(decodeSrgbByte(byte * (1.0f / 255)), decodeSrgb(byte / 255.0),
                         4e-4 * decodeSrgb(byte / 255.0));
        QVERIFY(decodeSrgbByte(255 * (1.0f / 255)) == 1);
    }

    void aDistributionFollowsItsWeights() {
        const std::vector<double> weights{0, 1, 0, 0, 5, 2, 0};
        const DistributionTable table(weights);
        std::vector<double> counts(weights.size());
        for (uint32_t step = 0; step < 1024; ++step) {
            const Choice<float> choice = table.view().at<float>(step << 21, true);
            QCOMPARE(choice.remainder, float(counts.at(choice.index)++ / (128 * weights[choice.index])));
        }
        QCOMPARE(counts, std::vector<double>({0, 128, 0, 0, 640, 256, 0}));
        QCOMPARE(table.view().at<float>(~0u >> 1, true).index, 5u);
        QCOMPARE_LT(table.view().at<float>(~0u >> 1, true).remainder, 1);
    }
};

QTEST_GUILESS_MAIN(SamplingTest)
#include "sampling_test.moc"
