#include "render/compile/albedos.h"

#include "render/kernel/microfacet.h"
#include "render/kernel/sampler.h"

namespace raystage {
namespace {

using namespace kernel;
constexpr int size = AlbedoTable::size;

/// Fills in one angle and roughness for every index of refraction.
void integrate(AlbedoTable& table, int roughness, int angle) {
    constexpr uint32_t samples = 256;
    constexpr float step = 1.0f / (size - 1);
    const Ggx<float> ggx = Ggx<float>::ofRoughness(roughness * step);
    const float cosine = max(AlbedoTable::cosineAt(angle * step), 1e-4f);
    const Float3 wo{safeSqrt(1 - square(cosine)), 0, cosine};
    for (uint32_t index = 0; index < samples; ++index) {
        // Hammersley points over the half of the lobe that the other half mirrors.
        const float turn = 0.5f * (toUnit(reverseBits(index)) + 0.5f / samples);
        const Float3 h = ggx.sampleVisibleNormal(wo, (index + 0.5f) / samples, sphericalDirection(1.0f, 0.0f, turn));
        const Float3 wi = reflect(wo, h);
        if (wi.z <= 0)
            continue;
        const float g2OverG1 = (1 + ggx.lambda(wo)) / (1 + ggx.lambda(wo) + ggx.lambda(wi));
        for (int ior = 0; ior < size; ++ior) {
            Albedo<float>& entry = table.entries[ior][roughness][angle];
            entry.white += g2OverG1 / samples;
            if (ior > 0)
                entry.dielectric += g2OverG1 * fresnelDielectric(dot(wo, h), AlbedoTable::iorAt(ior * step)) / samples;
        }
    }
}

} // namespace

const AlbedoTable& albedoTable() {
    static const AlbedoTable table = [] {
        AlbedoTable sums{};
        for (int roughness = 0; roughness < size; ++roughness)
            for (int angle = 0; angle < size; ++angle)
                integrate(sums, roughness, angle);
        return sums;
    }();
    return table;
}

} // namespace raystage
