#include "render/cuda/bvh/splitting.h"

#include "render/cuda/bvh/stopping.h"

#include <numeric>

// Karras and Aila, "Fast Parallel Construction of High-Quality Bounding Volume Hierarchies", split triangles ahead of
// the build, along the planes that halve the scene again and again.
namespace raystage::bvh {
namespace {

struct Cut {
    int axis = 0;
    float at = 0;
    float importance = 0; ///< the spacing of such planes, as a share of the scene; 0 for no cut
};

Cut mainCutThrough(const Box& box, const Box& scene) {
    constexpr float cells = 1 << 22;
    const float cell = largest(scene.size()) / cells;
    Cut main;
    for (int axis = 0; axis < 3; ++axis) {
        // A box that was cut before only touches that plane.
        const int first = int((box.low[axis] - scene.low[axis]) / cell) + 2;
        const int last = int((box.high[axis] - scene.low[axis]) / cell) - 2;
        if (first >= last)
            continue;
        const uint32_t spacing = std::bit_floor(uint32_t(first ^ last));
        const float at = scene.low[axis] + float(last & -spacing) * cell;
        if (spacing / cells > main.importance && at > box.low[axis] && at < box.high[axis])
            main = {axis, at, spacing / cells};
    }
    return main;
}

/// The boxes of what lies within `box` of a triangle, below and above a plane.
std::array<Box, 2> piecesOf(const Corners& corners, const Box& box, Cut cut) {
    std::array<Box, 2> pieces;
    for (int corner = 0; corner < 3; ++corner) {
        const Point from = pointOf(corners[corner]), to = pointOf(corners[(corner + 1) % 3]);
        const bool isAbove = from[cut.axis] > cut.at;
        pieces[isAbove].include(from);
        if (isAbove == (to[cut.axis] > cut.at))
            continue;
        const Point crossing = from + (to - from) * ((cut.at - from[cut.axis]) / (to[cut.axis] - from[cut.axis]));
        const Point rounding = (absolute(from) + absolute(to)) * 0x1p-21f;
        for (Box& piece : pieces)
            piece.include(Box{crossing - rounding, crossing + rounding});
    }
    for (Box& piece : pieces)
        piece = {highest(piece.low, box.low), lowest(piece.high, box.high)};
    pieces[0].high[cut.axis] = pieces[1].low[cut.axis] = cut.at;
    return pieces;
}

void split(const Corners& corners, const Reference& whole, uint32_t cuts, const Box& scene,
           std::vector<Reference>& pieces) {
    const Cut cut = cuts > 0 ? mainCutThrough(whole.box(), scene) : Cut();
    const auto [below, above] = cut.importance > 0 ? piecesOf(corners, whole.box(), cut) : std::array<Box, 2>();
    if (below.isEmpty() || above.isEmpty()) {
        pieces.push_back(whole);
        return;
    }
    const float share = largest(below.size()) / (largest(below.size()) + largest(above.size()));
    const auto cutsBelow = uint32_t(std::lround(share * (cuts - 1)));
    split(corners, {below, whole.item()}, cutsBelow, scene, pieces);
    split(corners, {above, whole.item()}, cuts - 1 - cutsBelow, scene, pieces);
}

} // namespace

void splitTriangles(std::vector<Reference>& references, const Shapes& shapes, const std::stop_token& stop) {
    // Scans and sculpts, which are the largest meshes, have nothing to gain.
    constexpr std::size_t mostTriangles = 1'000'000;
    constexpr double cutsPerTriangle = 0.3;
    const std::size_t count = references.size();
    if (count > mostTriangles)
        return;
    Box scene;
    for (const Reference& reference : references)
        scene.include(reference.box());
    if (largest(scene.size()) < 1e-12f)
        return;

    std::vector<float> needs(count);
    forEachIndex(count, stop, [&](std::size_t at) {
        const auto [a, b, c] = shapes.cornersOf(references[at].item());
        const Box box = references[at].box();
        // Twice the area that the boxes of ever smaller pieces would add up to.
        const float ideal = 3 * average(abs(cross(b - a, c - a)));
        const float waste = kernel::max(box.area() - 0.5f * ideal, 0.0f);
        needs[at] = std::cbrt(mainCutThrough(box, scene).importance * waste);
    });
    const double cutsPerNeed = cutsPerTriangle * count / std::accumulate(needs.begin(), needs.end(), 1e-30);

    std::vector<Reference> pieces;
    for (std::size_t at = 0; at < count; ++at) {
        throwIfStopped(stop);
        if (const auto cuts = uint32_t(needs[at] * cutsPerNeed); cuts > 0)
            split(shapes.cornersOf(references[at].item()), references[at], cuts, scene, pieces);
        else
            pieces.push_back(references[at]);
    }
    references = std::move(pieces);
}

} // namespace raystage::bvh
