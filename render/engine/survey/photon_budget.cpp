#include "render/engine/survey/photon_budget.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace raystage {
namespace {

/// The counts that are tried for a group: none, and then from 1/512 up to 1 in half octaves.
constexpr int steps = 20;

double photonsAt(int step) {
    return step == 0 ? 0 : std::exp2(0.5 * (step - steps + 1));
}

} // namespace

std::vector<double> budgetPhotons(std::span<const TrialPath> paths, std::span<const double> shares, double variance) {
    constexpr double photonCost = 1.2; // in camera paths
    std::array<double, steps> counts{};
    for (int step = 0; step < steps; ++step)
        counts[step] = photonsAt(step);
    // Under the balance heuristic, a path's variance goes as one over the sum of its densities.
    std::vector<std::array<double, steps>> variances(shares.size());
    for (const TrialPath& path : paths)
        for (int step = 0; step < steps; ++step)
            variances[path.group][step] += path.variance / (1 / path.ratio + counts[step] / shares[path.group]);

    std::vector<int> chosen(shares.size(), steps - 8);
    for (int round = 0; round < 6; ++round) {
        double total = variance + 1e-9, time = 1;
        for (std::size_t group = 0; group < chosen.size(); ++group)
            total += variances[group][chosen[group]], time += photonCost * counts[chosen[group]];
        // At the least product of the two, any time spent must lower the variance by the same share.
        for (std::size_t group = 0; group < chosen.size(); ++group) {
            const auto loss = [&](int step) {
                return variances[group][step] / total + photonCost * counts[step] / time;
            };
            for (int step = 0; step < steps; ++step)
                if (loss(step) < loss(chosen[group]))
                    chosen[group] = step;
        }
    }
    std::vector<double> photons;
    std::ranges::transform(chosen, std::back_inserter(photons), photonsAt);
    return photons;
}

} // namespace raystage
