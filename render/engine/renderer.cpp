#include "render/engine/renderer.h"

#include "render/kernel/probe.h"

#include <algorithm>

namespace raystage {
namespace {

/// Squares of a grid over the picture, each cut to what lies within `only`.
std::vector<Region> tilesOf(const kernel::Camera& camera, int side, const Region* only = nullptr) {
    const glm::ivec2 size(camera.width, camera.height);
    const Region kept = only ? Region{only->start, min(only->end, size)} : Region{{0, 0}, size};
    std::vector<Region> tiles;
    for (int y = 0; y < kept.end.y; y += side)
        for (int x = 0; x < kept.end.x; x += side)
            if (const Region tile{max({x, y}, kept.start), min({x + side, y + side}, kept.end)};
                tile.size().x > 0 && tile.size().y > 0)
                tiles.push_back(tile);
    return tiles;
}

/// How far below a level surface its rays may start, in metres.
float roundingInHeight(const Bounds& bounds) {
    if (bounds.empty())
        return 0;
    // Large triangles need more, but what lies far apart is seldom one triangle.
    const glm::dvec3 size = bounds.max - bounds.min;
    return 0x1p-18 * std::max(-bounds.min.z, bounds.max.z) +
           std::min(0x1p-12 * size.z, 0x1p-19 * std::max(size.x, size.y));
}

} // namespace

void Renderer::setScene(const Scene& scene, const std::stop_token& stop, const cuda::Driver* driver) {
    stop_ = stop;
    tracing_.follow([&] { compiled_.update(scene, stop); }, driver, stop);
}

kernel::SceneData Renderer::dataFor(const Shot& shot) {
    kernel::SceneData data = compiled_.dataFor(shot);
    // Rays that leave the underside of something that rests on the ground must still start above it.
    data.ground.height -= roundingInHeight(tracing_.bounds());
    if (shot.mode == Mode::Whitted)
        data.classic.skyAmbient = data.classic.skyAmbient * openness(data);
    return data;
}

void Renderer::start(const Shot& shot, Extras extras) {
    data_ = dataFor(shot);
    data_.wantsGuides = extras.guides || extras.passes;
    film_.restart(data_, extras.passes);
    samples_ = 0;
    survey_.reset();
}

void Renderer::survey(int samples, const std::stop_token& stop) {
    if (survey_ || !Survey::pays(data_, samples))
        return;
    const CpuBackend& cpu = tracing_.cpu(stop);
    survey_.emplace(Survey::Subject{cpu.kernels(), cpu.trees(), data_, objects().parts, compiled_.lights()->tree()},
                    samples, stop);
    survey_->applyTo(data_);
}

/// Ambient light casts no shadows, so a room would get all of the sky's. This is the share that it gets instead, from
/// how much sky the camera can see around it.
float Renderer::openness(kernel::SceneData probe) {
    constexpr std::uint32_t side = 16;
    const Region whole{glm::ivec2(0), glm::ivec2(side)};
    float open = 0;
    for (const kernel::Float3 back :
         {kernel::Float3{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}) {
        probe.camera = {.position = probe.camera.position,
                        .axes = basisAround(back),
                        .halfSize = {1, 1},
                        .width = side,
                        .height = side,
                        .wholeWidth = side,
                        .wholeHeight = side};
        tracing_.findParts({probe, {&whole, 1}, kernel::centreSample, 1, [] { return true; }}, stop_,
                           [&](std::size_t, std::span<const std::uint32_t> parts, auto) {
                               open += float(std::ranges::count(parts, kernel::noPart)) / (6 * parts.size());
                           });
    }
    constexpr float outdoors = 0.4f; // a floor hides half of all directions, and the subject some more
    return std::min(open / outdoors, 1.0f);
}

bool Renderer::addPass(int samples, const AfterTile& afterTile, const Convergence* convergence, const Region* only) {
    // A tile should fill a wavefront. Its size follows from the pass alone, which keeps the order of the sums fixed.
    const std::uint32_t side = samples < 8 && !convergence ? 2 * Convergence::cellSide : Convergence::cellSide;
    const auto samplesOf = [&](const Region& tile) { return std::uint64_t(samples) * tile.size().x * tile.size().y; };
    std::vector<Region> tiles;
    std::uint64_t spared = 0, planned = 0;
    for (const Region& tile : tilesOf(data_.camera, int(side), only))
        if (convergence && convergence->isFinishedAt(tile.start.x, tile.start.y))
            spared += samplesOf(tile);
        else
            tiles.push_back(tile), planned += samplesOf(tile);
    afterTile(spared);
    if (survey_ && planned > 0)
        survey_->planPass(data_, double(planned) / samples, samples);

    const Batch batch{data_, tiles, std::uint32_t(samples_), std::uint32_t(samples), [&] { return afterTile(0); }};
    const bool isWhole = tracing_.sample(batch, stop_, [&](std::size_t tile, std::span<const glm::vec4> sums) {
        const glm::uvec2 start = tiles[tile].start, size = tiles[tile].size();
        film_.add({.x = start.x, .y = start.y, .width = size.x, .height = size.y}, sums, samples);
        afterTile(samplesOf(tiles[tile]));
    });
    if (isWhole)
        samples_ += samples;
    return isWhole;
}

void Renderer::findParts(std::uint32_t firstSample, std::uint32_t sampleCount, const std::stop_token& stop,
                         const VisitPixel& visit) {
    const std::vector<Region> tiles = tilesOf(data_.camera, 32);
    const auto take = [&](std::size_t tile, std::span<const std::uint32_t> parts, std::span<const float> depths) {
        const std::size_t left = tiles[tile].start.x, top = tiles[tile].start.y, width = tiles[tile].size().x;
        for (std::size_t slot = 0; slot < depths.size(); ++slot)
            visit((top + slot / width) * data_.camera.width + left + slot % width,
                  parts.subspan(slot * sampleCount, sampleCount), depths[slot]);
    };
    if (!tracing_.findParts({data_, tiles, firstSample, sampleCount, [&] { return !stop.stop_requested(); }}, stop,
                            take))
        throw Cancelled();
}

Warnings Renderer::warnings() const {
    Warnings all = compiled_.warnings();
    if (!tracing_.failure().empty())
        all.push_back(tracing_.failure());
    return all;
}

Picture Renderer::withBackdrop(Picture picture) const {
    if (!data_.showsEnvironment)
        picture.backdrop = compiled_.backdrop().fill(data_.camera);
    return picture;
}

} // namespace raystage
