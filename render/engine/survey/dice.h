#pragma once

#include "render/kernel/sampler.h"

namespace raystage {

/// Random numbers that are the same with every standard library, and cost nothing to seed.
class Dice {
public:
    explicit Dice(std::uint32_t seed) : state_(kernel::hash(seed)) {}

    std::uint32_t bits() { return kernel::hash(state_ += 0x9e3779b9u); }
    float unit() { return kernel::toUnit(bits()); }

private:
    std::uint32_t state_;
};

} // namespace raystage
