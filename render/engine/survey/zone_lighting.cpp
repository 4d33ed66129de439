#include "render/engine/survey/zone_lighting.h"

#include "render/engine/survey/dice.h"

#include <algorithm>
#include <optional>

namespace raystage {
namespace {

using kernel::Float3;

/// A zone's points, as far as is needed to guess their light.
struct Receiver {
    explicit Receiver(std::span<const kernel::LitPoint<float>> points) {
        const float share = 1.0f / points.size();
        for (const kernel::LitPoint<float>& point : points) {
            centre = centre + point.position * share;
            normal = normal + point.normal * (share * (1 - point.isTwoSided));
        }
        for (const kernel::LitPoint<float>& point : points)
            size2 += share * dot(point.position - centre, point.position - centre);
    }

    Float3 centre{}, normal{}; ///< the more the normals differ, the shorter their mean
    float size2 = 0;
};

struct Stretch {
    Stretch(const LightCluster& lights, const Receiver& receiver) : cluster(&lights) {
        const Float3 apart = lights.isDistant ? lights.centre : lights.centre - receiver.centre;
        const float blur2 = lights.size2 + (lights.isDistant ? 0 : receiver.size2);
        const float distance2 = std::max(dot(apart, apart) + blur2, kernel::tiny);
        const float slack2 = blur2 / distance2 + 1 - dot(receiver.normal, receiver.normal);
        const float cosine = dot(receiver.normal, apart) / std::sqrt(distance2);
        // A soft max(cosine, 0), which is the softer the less sure the cosine is.
        const float facing = 0.5f * (cosine + std::sqrt(cosine * cosine + std::max(slack2, 0.0f) + 0.01f));
        unshadowed = facing * double(lights.power) / (lights.isDistant ? 1 : 4 * kernel::pi * double(distance2));
        angle = std::sqrt(lights.size2 / distance2);
    }

    /// The root of the second moment, to which the best chance is in proportion.
    double measured() const {
        const double trust = expected ? 4 : 0; // in probes
        return std::sqrt((squares + trust * kernel::square(expected.value_or(0) * unshadowed)) /
                         std::max(probes + trust, 1.0));
    }

    const LightCluster* cluster;
    double unshadowed;              ///< a guess at its irradiance
    float angle;                    ///< that it fills
    std::optional<double> expected; ///< the share of that which the district around it gets
    double squares = 0;
    std::uint32_t probes = 0;
    double chance = 0;
};

class ZoneLearner {
public:
    ZoneLearner(std::span<const kernel::LitPoint<float>> points, const LightTree& lights, std::uint32_t seed)
        : points_(points), lights_(lights), receiver_(points), dice_(seed) {
        for (const std::uint32_t root : lights.roots())
            stretches_.emplace_back(lights[root], receiver_);
        updateChances();
    }

    /// For a zone of this one's district.
    ZoneLearner(std::span<const kernel::LitPoint<float>> points, const ZoneLearner& district, std::uint32_t seed)
        : points_(points), lights_(district.lights_), receiver_(points), dice_(seed) {
        for (const Stretch& known : district.stretches_)
            stretches_.emplace_back(*known.cluster, receiver_).expected =
                known.measured() / std::max(known.unshadowed, 1e-300);
        updateChances();
    }

    /// Splits the stretches whose chances matter most and may vary most within them.
    void refine(std::size_t most) {
        const auto gain = [](const Stretch& stretch) {
            return stretch.cluster->firstChild == 0 ? 0 : stretch.chance * std::sqrt(stretch.angle);
        };
        while (stretches_.size() < most) {
            const auto worst = std::ranges::max_element(stretches_, {}, gain);
            if (constexpr double leastGain = 0.002; !(gain(*worst) > leastGain))
                return;
            Stretch a(lights_[worst->cluster->firstChild], receiver_),
                b(lights_[worst->cluster->firstChild + 1], receiver_);
            const double scale = worst->chance / std::max(a.unshadowed + b.unshadowed, 1e-300);
            a.chance = a.unshadowed * scale, b.chance = b.unshadowed * scale;
            a.expected = b.expected = worst->expected;
            *worst = a;
            stretches_.insert(worst + 1, b);
        }
    }

    void probe(std::uint32_t each, const AskProbes& ask) {
        std::vector<kernel::LightProbe<float>> probes;
        probes.reserve(stretches_.size() * each);
        for (const Stretch& stretch : stretches_) {
            const std::uint32_t firstPoint = dice_.bits() % points_.size();
            for (std::uint32_t index = 0; index < each; ++index) {
                const double along = (index + double(dice_.unit())) / each;
                probes.push_back({points_[(firstPoint + index * points_.size() / each) % points_.size()],
                                  stretch.cluster->firstPlace + std::uint32_t(along * stretch.cluster->placeCount),
                                  dice_.bits()});
            }
        }
        std::vector<float> answers(probes.size());
        ask(probes, answers.data());
        for (std::size_t index = 0; index < answers.size(); ++index) {
            Stretch& stretch = stretches_[index / each];
            stretch.squares +=
                kernel::square(double(answers[index]) * stretch.cluster->placeCount / kernel::placesPerHalf);
            ++stretch.probes;
        }
        updateChances();
    }

    kernel::Zone zone() const {
        std::vector<LightCluster> clusters;
        std::vector<double> chances;
        for (const Stretch& stretch : stretches_)
            clusters.push_back(*stretch.cluster), chances.push_back(stretch.chance);
        return zoneOf(clusters, chances);
    }

private:
    /// Part of the chances go by the guesses, which are flattened so that a hidden sun does not take them all.
    void updateChances() {
        constexpr double doubt = 0.35;
        double measured = 0, unshadowed = 0, flattened = 0;
        for (const Stretch& stretch : stretches_)
            measured += stretch.measured(), unshadowed += stretch.unshadowed,
                flattened += std::sqrt(stretch.unshadowed);
        for (Stretch& stretch : stretches_) {
            const double likeliest = measured > 0 ? stretch.measured() / measured : stretch.unshadowed / unshadowed;
            stretch.chance = std::isnormal(unshadowed + measured) && unshadowed > 0
                                 ? kernel::mix(likeliest, std::sqrt(stretch.unshadowed) / flattened, doubt)
                                 : 1;
        }
    }

    std::span<const kernel::LitPoint<float>> points_;
    const LightTree& lights_;
    Receiver receiver_;
    Dice dice_;
    std::vector<Stretch> stretches_;
};

} // namespace

void learnDistrict(const ZoneTree& tree, const ZoneTree::District& district, const LightTree& lights,
                   std::uint32_t seed, const AskProbes& ask, std::span<kernel::Zone> zones) {
    ZoneLearner whole(district.points, lights, ~(seed + district.firstZone));
    whole.refine(10);
    whole.probe(16, ask);
    whole.refine(20);
    whole.probe(32, ask);
    for (std::uint32_t zone = district.firstZone; zone < district.endZone; ++zone) {
        ZoneLearner learner(tree.zones[zone], whole, seed + zone);
        learner.refine(kernel::Zone::mostStretches);
        learner.probe(8, ask);
        zones[zone] = learner.zone();
    }
}

} // namespace raystage
