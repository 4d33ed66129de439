#include "render/compile/albedos.h"
#include "render/compile/material_inputs.h"
#include "render/kernel/bsdf.h"
#include "render/kernel/sampler.h"
#include "tests/support/rendering.h"

using namespace raystage;
using namespace raystage::kernel;

namespace {

using AnyBsdf = Bsdf<float, ShadingKind::Layered>;

/// A white material with the settings that the current row's name lists. "inside" is no setting, but the ray's side.
FullInputs<float> inputsOfRow() {
    Scene scene = sceneFrom(R"("materials": [{"name": "M", "base_color": [1, 1, 1]}])");
    for (const std::string& setting : wordsOf(QString(QTest::currentDataTag()).remove("inside")))
        scene = with(scene, {"M." + setting});
    return MaterialInputs(named(scene, "M")).constant;
}

template <ShadingKind Kind = ShadingKind::Layered>
Bsdf<float, Kind> bsdfOf(const FullInputs<float>& inputs, Float3 wo) {
    const bool isFront = !QString(QTest::currentDataTag()).contains("inside");
    return {inputs, wo, {0, 0, 1}, isFront, albedoTable, true};
}

Float3 directionAt(float cosine, float turn) {
    return sphericalDirection(safeSqrt(1 - square(cosine)), cosine, turn);
}

void addRows(std::initializer_list<const char*> rows) {
    QTest::addColumn<int>("unused");
    for (const char* row : rows)
        QTest::newRow(row) << 0;
}

double albedoOf(const AnyBsdf& bsdf) {
    constexpr uint32_t samples = 1 << 15;
    double sum = 0;
    for (uint32_t index = 0; index < samples; ++index) {
        const Sampler<float> sampler = Sampler<float>::of(0, index, 0);
        bool isValid = false;
        const Scattering<float> scattering = bsdf.evaluate(bsdf.sample(sampler.unit(0), sampler.unit(1).x, isValid));
        sum += isValid && scattering.pdf > 0 ? scattering.value.y / scattering.pdf : 0;
    }
    return sum / samples;
}

} // namespace

class BsdfTest : public QObject {
    Q_OBJECT

private slots:
    void samplesFollowTheDensity_data() {
        addRows({"model=lambert", "model=oren_nayar", "model=phong specular_color=0.6,0.6,0.6 shininess=12",
                 "roughness=0.6", "metallic=1", "metallic=1 anisotropy=0.8 roughness=0.6",
                 "transmission=1 roughness=0.6", "transmission=1 roughness=0.6 inside",
                 "transmission=1 thin_walled=true", "coat=1 coat_roughness=0.4 coat_ior=3",
                 "sheen=1 base_color=0,0,0 specular=0",
                 "metallic=0.3 transmission=0.5 coat=0.5 coat_roughness=0.5 sheen=0.5 base_color=0.8,0.5,0.2"});
    }

    /// Pearson's chi-square test over bins of equal solid angle.
    void samplesFollowTheDensity() {
        constexpr int bins = 12, probes = bins * 48, samples = 200000;
        const AnyBsdf bsdf = bsdfOf(inputsOfRow(), directionAt(0.8f, 0.1f));
        double observed[bins][bins] = {}, expected[bins][bins] = {};
        for (uint32_t index = 0; index < samples; ++index) {
            const auto random = [&](uint32_t stream) { return toUnit(hash(hash(index) + stream)); };
            bool isValid = false;
            const Float3 wi = bsdf.sample({random(1), random(2)}, random(3), isValid);
            const auto bin = [](double unit) { return std::clamp(int(unit * bins), 0, bins - 1); };
            observed[bin(wi.z / 2 + 0.5)][bin(std::atan2(-wi.y, -wi.x) / (2 * pi) + 0.5)] += isValid;
        }
        for (int row = 0; row < probes; ++row)
            for (int column = 0; column < probes; ++column)
                expected[row * bins / probes][column * bins / probes] +=
                    bsdf.evaluate(directionAt(2 * (row + 0.5f) / probes - 1, (column + 0.5f) / probes)).pdf * 4 * pi *
                    samples / square(probes);
        double chiSquare = 0;
        for (int row = 0; row < bins; ++row)
            for (int column = 0; column < bins; ++column)
                chiSquare +=
                    square(observed[row][column] - expected[row][column]) / std::max(expected[row][column], 5.0);
        QCOMPARE_LT(chiSquare, 216); // chance exceeds this once in 10,000 times with 144 degrees of freedom
    }

    /// A black base leaves the single-scattering lobes: nothing is added for further bounces or taken for layers.
    void reflectionIsReciprocal_data() {
        addRows({"model=lambert", "model=oren_nayar roughness=1", "model=phong shininess=5", "base_color=0,0,0",
                 "base_color=0,0,0 anisotropy=0.9 specular_tint=1,0.3,0", "base_color=0,0,0 transmission=1",
                 "base_color=0,0,0 specular=0 coat=1 coat_roughness=0.5"});
    }

    void reflectionIsReciprocal() {
        const FullInputs<float> inputs = inputsOfRow();
        const auto brdf = [&](Float3 wo, Float3 wi) { return bsdfOf(inputs, wo).evaluate(wi).value.y / wi.z; };
        for (uint32_t pair = 0; pair < 200; ++pair) {
            const Sampler<float> sampler = Sampler<float>::of(0, pair, 0);
            const auto pick = [&](int which) {
                return directionAt(0.02f + 0.98f * sampler.unit(which).x, sampler.unit(which).y);
            };
            const float forth = brdf(pick(0), pick(1));
            QCOMPARE_GT(forth, 0);
            COMPARE_NEAR(brdf(pick(1), pick(0)) / forth, 1, 1e-3);
        }
    }

    void aWhiteSurfaceKeepsAllItsLight_data() {
        addRows({"model=lambert", "metallic=0", "ior=2.4", "specular=1", "metallic=1", "metallic=0.5",
                 "metallic=1 anisotropy=0.5", "metallic=1 anisotropy=1", "anisotropy=1", "transmission=1",
                 "transmission=1 inside", "transmission=1 ior=1.05", "transmission=1 ior=2.4 inside",
                 "transmission=1 thin_walled=true", "coat=1", "coat=1 coat_roughness=0.5 metallic=1", "sheen=1",
                 "sheen=1 sheen_roughness=0.1", "metallic=0.3 transmission=0.5 coat=0.5 sheen=0.5"});
    }

    void aWhiteSurfaceKeepsAllItsLight() {
        FullInputs<float> inputs = inputsOfRow();
        for (const float roughness : {0.0f, 0.13f, 0.3f, 0.57f, 1.0f}) {
            inputs.roughness = roughness;
            for (const float cosine : {0.1f, 0.3f, 0.7f, 1.0f}) {
                for (const float turn : {0.0f, 0.1f, 0.25f}) {
                    const double albedo = albedoOf(bsdfOf(inputs, directionAt(cosine, turn)));
                    QVERIFY2(albedo < 1.01 && albedo > 0.98,
                             qPrintable(QString("%1 at roughness %2, cosine %3, turn %4")
                                            .arg(albedo)
                                            .arg(roughness)
                                            .arg(cosine)
                                            .arg(turn)));
                }
            }
        }
    }

    void textbookModelsGainNoLight_data() {
        addRows({"model=oren_nayar roughness=0.2", "model=oren_nayar roughness=1",
                 "model=phong specular_color=1,1,1 shininess=1",
                 "model=phong base_color=0,0,0 specular_color=1,1,1 shininess=500",
                 "model=phong reflectivity=0.5 transmission=0.5"});
    }

    void textbookModelsGainNoLight() {
        for (const float cosine : {0.01f, 0.3f, 0.7f, 1.0f})
            QCOMPARE_LT(albedoOf(bsdfOf(inputsOfRow(), directionAt(cosine, 0))), 1.01);
        QCOMPARE_GT(albedoOf(bsdfOf(inputsOfRow(), {0, 0, 1})), 0.75);
    }

    void theShortFormsAgreeWithTheFullOne_data() { addRows({"metallic=0.4 base_color=0.9,0.5,0.1 specular=0.8"}); }

    void theShortFormsAgreeWithTheFullOne() {
        FullInputs<float> inputs = inputsOfRow();
        const Float3 wo = directionAt(0.6f, 0), above = directionAt(0.5f, 0.45f), below = directionAt(-0.8f, 0.5f);
        COMPARE_NEAR(bsdfOf<ShadingKind::Opaque>(inputs, wo).evaluate(above).value.y /
                         bsdfOf(inputs, wo).evaluate(above).value.y,
                     1, 1e-5);
        inputs.transmission = 0.5;
        for (const Float3 wi : {above, below})
            COMPARE_NEAR(bsdfOf<ShadingKind::Glass>(inputs, wo).evaluate(wi).value.y /
                             bsdfOf(inputs, wo).evaluate(wi).value.y,
                         1, 1e-5);
    }
};

QTEST_GUILESS_MAIN(BsdfTest)
#include "bsdf_test.moc"
