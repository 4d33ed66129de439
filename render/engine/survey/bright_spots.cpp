#include "render/engine/survey/bright_spots.h"

#include "render/engine/survey/dice.h"
#include "render/kernel/lobes.h"

#include <algorithm>
#include <numeric>

namespace raystage {

using namespace kernel;

namespace {

struct Candidate {
    Focus<float> spot;
    double promise = 0;
    double light = 0;  ///< the root of the second moment of what it gives
    double byBsdf = 0; ///< the chance that a matte surface's ray goes to it
};

std::vector<Candidate> mostPromising(std::span<const LitPoint<float>> points, std::span<const Focus<float>> spots) {
    constexpr std::size_t most = 10;
    std::vector<Candidate> candidates;
    for (const Focus<float>& spot : spots) {
        double promise = 0;
        for (const LitPoint<float>& point : {points.front(), points[points.size() / 2], points.back()}) {
            const Float3 apart = spot.centre - point.position;
            promise +=
                spot.chance * max(dot(normalize(apart), point.normal), 0.0f) / (dot(apart, apart) + 4 * spot.radius2);
        }
        if (promise > 0)
            candidates.push_back({spot, promise});
    }
    std::ranges::stable_sort(candidates, std::greater(), &Candidate::promise);
    candidates.resize(std::min(candidates.size(), most));
    return candidates;
}

} // namespace

std::vector<Focus<float>> brightSpotsOf(std::vector<Spark> sparks, Float3 camera) {
    struct Spot {
        Float3 leader, offsets;
        float reach2, squares, light;
    };
    constexpr std::size_t mostSpots = 256;
    constexpr float widest = 0.08f; // in radians from the camera, which cuts a patch of sun into a few balls
    std::ranges::stable_sort(sparks, std::greater(), &Spark::light);
    std::vector<Spot> spots;
    for (const Spark& spark : sparks) {
        const auto offsetFrom = [&](const Spot& spot) { return spark.position - spot.leader; };
        auto spot = std::ranges::find_if(
            spots, [&](const Spot& one) { return dot(offsetFrom(one), offsetFrom(one)) < 4 * one.reach2; });
        if (spot == spots.end() && spots.size() == mostSpots)
            continue;
        // A lamp lights up a surface about as widely as it is far from it.
        if (spot == spots.end())
            spot = spots.insert(spot, {.leader = spark.position,
                                       .reach2 = square(min(spark.toLight, widest * length(spark.position - camera)))});
        spot->offsets = spot->offsets + offsetFrom(*spot) * spark.light;
        spot->squares += dot(offsetFrom(*spot), offsetFrom(*spot)) * spark.light;
        spot->light += spark.light;
    }
    std::vector<Focus<float>> balls;
    for (const Spot& spot : spots) {
        const Float3 mean = spot.offsets / spot.light;
        const float spread2 = max(spot.squares / spot.light - dot(mean, mean), 0.0f);
        balls.push_back({spot.leader + mean, 2 * spread2 + 1.5f * spot.reach2, spot.light});
    }
    return balls;
}

ZoneFoci<float> chooseFoci(std::span<const LitPoint<float>> points, std::span<const Focus<float>> spots,
                           std::uint32_t seed, const AskRays& ask) {
    std::vector<Candidate> candidates = mostPromising(points, spots);
    if (candidates.empty())
        return {};
    // Some rays to each candidate, and then as many in all directions.
    constexpr std::size_t each = 6;
    Dice dice(seed);
    std::vector<Ray<float>> rays;
    std::vector<float> weights;
    for (std::size_t index = 0; index < each * (candidates.size() + 1); ++index) {
        const LitPoint<float>& point = points[dice.bits() % points.size()];
        const Float2 u{(index % each + dice.unit()) / each, dice.unit()};
        if (index / each == candidates.size()) {
            rays.push_back({point.position,
                            basisAround(point.normal).toWorld(sampleCosine(u.x, sphericalDirection(1.0f, 0.0f, u.y)))});
            continue;
        }
        const Cone<float> cone = candidates[index / each].spot.seenFrom(point.position);
        rays.push_back({point.position, cone.sample(u)});
        weights.push_back(max(dot(rays.back().direction, point.normal), 0.0f) * invPi * cone.solidAngle());
    }
    std::vector<float> radiances(rays.size());
    ask(rays, radiances.data());

    for (std::size_t index = 0; index < weights.size(); ++index) {
        candidates[index / each].light += square(double(radiances[index]) * weights[index]) / each;
        candidates[index / each].byBsdf += weights[index] / each;
    }
    // The rest of the light needs rays too, and a spot that these few missed keeps a small chance.
    constexpr double mostFocused = 0.6, doubt = 0.08;
    double total = 2 * std::reduce(radiances.begin() + weights.size(), radiances.end(), 0.0) / each;
    for (Candidate& candidate : candidates)
        total += candidate.light = std::sqrt(candidate.light);
    if (!std::isnormal(total))
        return {};
    const double promised = std::accumulate(candidates.begin(), candidates.end(), 0.0,
                                            [](double sum, const Candidate& one) { return sum + one.promise; });
    for (Candidate& candidate : candidates)
        candidate.spot.chance = std::max(
            mostFocused * candidate.light / total + doubt * candidate.promise / promised - candidate.byBsdf, 0.0);
    std::ranges::stable_sort(candidates, std::greater(), [](const Candidate& one) { return one.spot.chance; });
    ZoneFoci<float> foci{};
    for (std::size_t index = 0; index < std::min<std::size_t>(candidates.size(), fociPerZone); ++index)
        foci.each[index] = candidates[index].spot;
    return foci;
}

} // namespace raystage
