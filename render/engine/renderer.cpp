#include "render/engine/renderer.h"

#include "render/cpu/instruction_sets.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <atomic>
#include <utility>

namespace raystage {
namespace {

/// Returns whether any of the tile is left.
bool cropTo(const Region& region, kernel::Tile& tile) {
    const glm::ivec2 corner(tile.x, tile.y), start = max(corner, region.start);
    const glm::ivec2 size = min(corner + glm::ivec2(tile.width, tile.height), region.end) - start;
    tile.x = start.x, tile.y = start.y, tile.width = size.x, tile.height = size.y;
    return size.x > 0 && size.y > 0;
}

} // namespace

Renderer::Renderer(Accelerator::Use use) : kernels_(loadCpuKernels()), accelerator_(use) {}

void Renderer::setScene(const Scene& scene, const std::stop_token& stop) {
    // It stays 0 after a failure, which may leave moves that the trees have not followed.
    const std::uint64_t built = std::exchange(builtVersion_, 0);
    compiled_.update(scene, stop);
    if (built != compiled_.geometryVersion())
        accelerator_.build(compiled_.objects(), stop);
    else if (!compiled_.movedObjects().empty())
        accelerator_.move(compiled_.objects(), compiled_.movedObjects(), stop);
    builtVersion_ = compiled_.geometryVersion();
}

kernel::SceneData Renderer::dataFor(const Shot& shot) {
    kernel::SceneData data = compiled_.dataFor(shot);
    // Rays that leave the underside of something that rests on the ground must still start above it.
    data.ground.height -= accelerator_.roundingInHeight();
    if (shot.mode == Mode::Whitted)
        data.classic.skyAmbient = data.classic.skyAmbient * openness(data);
    return data;
}

void Renderer::start(const Shot& shot, Extras extras) {
    data_ = dataFor(shot);
    data_.wantsGuides = extras.guides || extras.passes;
    film_.restart(data_, extras.passes);
    samples_ = 0;
}

/// Ambient light casts no shadows, so a room would get all of the sky's. This is the share that it gets instead, from
/// how much sky the camera can see around it.
float Renderer::openness(kernel::SceneData probe) const {
    constexpr std::uint32_t side = 16;
    std::array<std::uint32_t, std::size_t(side) * side> parts{};
    std::array<float, parts.size()> depths{};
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
        kernels_.findParts({&probe, accelerator_.trees(), 0, 0, side, side}, kernel::centreSample, parts.data(),
                           depths.data());
        open += float(std::ranges::count(parts, kernel::noPart)) / (6 * parts.size());
    }
    constexpr float outdoors = 0.4f; // a floor hides half of all directions, and the subject some more
    return std::min(open / outdoors, 1.0f);
}

bool Renderer::forEachTile(std::uint32_t side, const std::function<bool(const kernel::Tile&)>& work) const {
    const std::uint32_t width = data_.camera.width, height = data_.camera.height;
    const std::uint32_t across = (width + side - 1) / side, count = across * ((height + side - 1) / side);
    std::atomic<bool> goesOn = true;
    std::atomic<std::uint32_t> done = 0;
    // A task for each tile lets threads turn to an arena with a higher priority in between.
    tbb::parallel_for(
        0u, count,
        [&](std::uint32_t index) {
            if (!goesOn)
                return;
            const std::uint32_t x = index % across * side, y = index / across * side;
            if (!work({&data_, accelerator_.trees(), x, y, std::min(side, width - x), std::min(side, height - y)}))
                goesOn = false;
            ++done;
        },
        tbb::simple_partitioner());
    return done == count;
}

bool Renderer::addPass(int samples, const AfterTile& afterTile, const Convergence* convergence, const Region* only) {
    // A tile should fill a wavefront. Its size follows from the pass alone, which keeps the order of the sums fixed.
    const std::uint32_t side = samples < 8 && !convergence ? 2 * Convergence::cellSide : Convergence::cellSide;
    const bool isWhole = forEachTile(side, [&](kernel::Tile tile) {
        if (only && !cropTo(*only, tile))
            return true;
        const std::size_t pixels = std::size_t(tile.width) * tile.height;
        if (!convergence || !convergence->isFinishedAt(tile.x, tile.y)) {
            std::vector<glm::vec4> sums(pixels * kernel::targetsPerPixel);
            kernels_.sample(tile, samples_, samples, &sums.front().x);
            film_.add(tile, sums, samples);
        }
        return afterTile(pixels * samples);
    });
    if (isWhole)
        samples_ += samples;
    return isWhole;
}

Picture Renderer::withBackdrop(Picture picture) const {
    if (!data_.showsEnvironment)
        picture.backdrop = compiled_.backdrop().fill(data_.camera);
    return picture;
}

} // namespace raystage
