#pragma once

#include <algorithm>
#include <cstdint>

namespace raystage::cuda {

/// Says how many rays to take at a time: many, to fill the device, but so few that a stop is soon noticed.
class Pace {
public:
    static constexpr double stepSeconds = 0.02;

    explicit Pace(std::uint32_t residentThreads)
        : fewest_(residentThreads / 8 + 1), most_(4 * residentThreads), rays_(residentThreads / 2 + 1) {}

    std::uint32_t rays() const { return rays_; }
    std::uint32_t mostRays() const { return most_; }

    void note(std::uint32_t rays, double seconds) {
        // A short step with few rays is all latency, and says nothing of a full one.
        if (rays == rays_ || seconds > stepSeconds)
            rays_ = std::clamp<double>(rays * std::min(stepSeconds / seconds, 2.0), fewest_, most_);
    }

private:
    std::uint32_t fewest_, most_, rays_;
};

} // namespace raystage::cuda
