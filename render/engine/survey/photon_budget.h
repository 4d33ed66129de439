#pragma once

#include <span>
#include <vector>

namespace raystage {

/// A way from a caster to the camera that a trial photon found, with one photon for each camera path.
struct TrialPath {
    std::size_t group; ///< of its caster
    double variance;   ///< what it adds to the picture's if photons alone find it
    double ratio;      ///< of its density as a photon's path to that as the camera's
};

/// How many photons each group should get for each camera path, for the least variance in a given time. `shares` are
/// those of the trial, and `variance` is the picture's from all else.
std::vector<double> budgetPhotons(std::span<const TrialPath> paths, std::span<const double> shares, double variance);

} // namespace raystage
