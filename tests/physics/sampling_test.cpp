#include "render/compile/albedos.h"
#include "render/compile/distribution_table.h"
#include "render/kernel/bsdf.h"
#include "render/kernel/sampler.h"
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

    void aDistributionFollowsItsWeights() {
        const std::vector<double> weights{0, 1, 0, 0, 5, 2, 0};
        const DistributionTable table(weights);
        std::vector<double> counts(weights.size());
        for (uint32_t step = 0; step < 1024; ++step) {
            const Choice<float> choice = table.view().pick(step << 22);
            ++counts.at(choice.index);
            QCOMPARE(choice.probability, float(weights[choice.index] / 8));
        }
        QCOMPARE(counts, std::vector<double>({0, 128, 0, 0, 640, 256, 0}));
        QCOMPARE(table.view().pick(~0u).index, 5u);
        QCOMPARE_LT(table.view().pick(~0u).remainder, 1);
    }

    void bsdfSamplesFollowTheirDensity_data() {
        QTest::addColumn<double>("metallic");
        QTest::addColumn<double>("transmission");
        QTest::addColumn<bool>("isFront");
        QTest::newRow("plastic") << 0.0 << 0.0 << true;
        QTest::newRow("metal") << 1.0 << 0.0 << true;
        QTest::newRow("into glass") << 0.0 << 1.0 << true;
        QTest::newRow("out of glass") << 0.0 << 1.0 << false;
        QTest::newRow("a mix") << 0.3 << 0.5 << true;
    }

    /// Pearson's chi-square test over bins of equal solid angle.
    void bsdfSamplesFollowTheirDensity() {
        QFETCH(const double, metallic);
        QFETCH(const double, transmission);
        QFETCH(const bool, isFront);
        constexpr int bins = 12, probes = 48, samples = 200000;
        const MaterialInputs<float> inputs{{0.8f, 0.5f, 0.2f}, float(metallic), 0.6f, float(transmission), 1.5f};
        const Bsdf<float, true> bsdf(inputs, normalize(Float3{0.5f, 0.3f, 0.8f}), isFront, albedoTable(), true);

        double observed[bins][bins] = {}, expected[bins][bins] = {};
        for (uint32_t index = 0; index < samples; ++index) {
            const auto random = [&](uint32_t stream) { return toUnit(hash(hash(index) + stream)); };
            bool isValid = false;
            const Float3 wi = bsdf.sample({random(1), random(2)}, random(3), isValid);
            const auto bin = [](double unit) { return std::clamp(int(unit * bins), 0, bins - 1); };
            observed[bin(wi.z / 2 + 0.5)][bin(std::atan2(-wi.y, -wi.x) / (2 * pi) + 0.5)] += isValid;
        }
        for (int row = 0; row < bins * probes; ++row) {
            for (int column = 0; column < bins * probes; ++column) {
                const float z = 2 * (row + 0.5f) / (bins * probes) - 1;
                const Float3 wi = sphericalDirection(std::sqrt(1 - z * z), z, (column + 0.5f) / (bins * probes));
                expected[row / probes][column / probes] +=
                    bsdf.evaluate(wi).pdf * 4 * pi * samples / square(bins * probes);
            }
        }
        double chiSquare = 0;
        for (int row = 0; row < bins; ++row)
            for (int column = 0; column < bins; ++column)
                chiSquare +=
                    square(observed[row][column] - expected[row][column]) / std::max(expected[row][column], 5.0);
        QCOMPARE_LT(chiSquare, 216); // chance exceeds this once in 10,000 times with 144 degrees of freedom
    }
};

QTEST_GUILESS_MAIN(SamplingTest)
#include "sampling_test.moc"
