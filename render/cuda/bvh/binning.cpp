#include "render/cuda/bvh/binning.h"

#include "render/cuda/bvh/stopping.h"

#include <tbb/parallel_reduce.h>

#include <array>

namespace raystage::bvh {
namespace {

/// The references whose centres fall into bins below `bin` go to the left.
struct Plane {
    int axis = 0, bin = 0;
    float cost = kernel::infinity;
};

/// Wald, "On fast Construction of SAH-based Bounding Volume Hierarchies".
template <int Count>
class Bins {
public:
    explicit Bins(const Box& centres)
        : start_(centres.low), perMetre_(Count * 0.9999f / highest(centres.size(), Point{} + 1e-30f)) {}

    Integers binsOf(Point centre) const { return __builtin_convertvector((centre - start_) * perMetre_, Integers); }

    void add(std::span<const Reference> references) {
        for (const Reference& reference : references) {
            const Box box = reference.box();
            const Integers bins = binsOf(box.centre());
#pragma GCC unroll 3
            for (int axis = 0; axis < 3; ++axis)
                boxes_[axis][bins[axis]].include(box), ++counts_[axis][bins[axis]];
        }
    }

    void add(const Bins& others) {
        for (int axis = 0; axis < 3; ++axis)
            for (int bin = 0; bin < Count; ++bin)
                boxes_[axis][bin].include(others.boxes_[axis][bin]), counts_[axis][bin] += others.counts_[axis][bin];
    }

    /// Its bin is 0 if no plane parts the references.
    Plane cheapestPlane() const {
        Plane best;
        for (int axis = 0; axis < 3; ++axis) {
            if (counts_[axis][Count - 1] == 0) // all centres are level, so they are in the first bin
                continue;
            std::array<float, Count> costAbove;
            Box box;
            uint32_t count = 0;
            for (int bin = Count - 1; bin > 0; --bin)
                box.include(boxes_[axis][bin]), count += counts_[axis][bin], costAbove[bin] = box.area() * count;
            box = {}, count = 0;
            for (int bin = 1; bin < Count; ++bin) {
                box.include(boxes_[axis][bin - 1]), count += counts_[axis][bin - 1];
                if (const float cost = box.area() * count + costAbove[bin]; cost < best.cost)
                    best = {axis, bin, cost};
            }
        }
        return best;
    }

private:
    Point start_, perMetre_;
    Box boxes_[3][Count];
    uint32_t counts_[3][Count]{};
};

template <int Count>
Halves splitWithBins(std::span<Reference> references, const Box& centres) {
    constexpr std::size_t grain = 1 << 15;
    Bins<Count> bins(centres);
    if (references.size() <= grain) {
        bins.add(references);
    } else {
        Uninterrupted loop;
        bins = tbb::parallel_reduce(
            tbb::blocked_range(references.begin(), references.end(), grain), bins,
            [](const auto& some, Bins<Count> sum) { return sum.add({some.begin(), some.end()}), sum; },
            [](Bins<Count> sum, const Bins<Count>& more) { return sum.add(more), sum; }, loop.context);
    }
    const Plane plane = bins.cheapestPlane();
    if (plane.bin == 0)
        return splitEvenly(references, centres);

    // Every reference is swapped, as a branch on its side would be mispredicted half of the time.
    uint32_t left = 0;
    for (Reference& reference : references) {
        const bool goesLeft = bins.binsOf(reference.box().centre())[plane.axis] < plane.bin;
        std::swap(reference, references[left]);
        left += goesLeft;
    }
    return {left, centresOf(references.first(left)), centresOf(references.subspan(left))};
}

} // namespace

Box centresOf(std::span<const Reference> references) {
    Box centres;
    for (const Reference& reference : references)
        centres.include(reference.box().centre());
    return centres;
}

Halves splitBySurfaceArea(std::span<Reference> references, const Box& centres) {
    if (references.size() == 2)
        return {1};
    if (references.size() <= 8)
        return splitWithBins<4>(references, centres);
    return references.size() <= 64 ? splitWithBins<12>(references, centres) : splitWithBins<32>(references, centres);
}

Halves splitEvenly(std::span<Reference> references, const Box& centres) {
    const Point size = centres.size();
    const int axis = size[0] == largest(size) ? 0 : size[1] == largest(size) ? 1 : 2;
    const uint32_t left = references.size() / 2;
    std::ranges::nth_element(references, references.begin() + left, {},
                             [axis](const Reference& reference) { return reference.box().centre()[axis]; });
    return {left, centresOf(references.first(left)), centresOf(references.subspan(left))};
}

} // namespace raystage::bvh
