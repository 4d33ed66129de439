#pragma once

#include <array>

namespace raystage {

/// A function from 0 to 1 as a table, which is several times quicker than a power. For the sRGB curves it is right to
/// a quarter of a 16-bit level.
class UnitCurve {
public:
    template <class Function>
    explicit UnitCurve(Function function) {
        for (int step = 0; step < std::ssize(values_); ++step)
            values_[step] = function(float(step) / steps);
    }

    float operator()(float x) const {
        const int step = int(x * steps);
        return values_[step] + (values_[step + 1] - values_[step]) * (x * steps - step);
    }

private:
    static constexpr int steps = 16384;
    std::array<float, steps + 2> values_{};
};

} // namespace raystage
