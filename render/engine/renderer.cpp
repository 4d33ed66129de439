#include "render/engine/renderer.h"

#include "render/cpu/instruction_sets.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <atomic>

namespace raystage {

Renderer::Renderer(Accelerator::Use use) : kernels_(loadCpuKernels()), accelerator_(use) {}

void Renderer::setScene(const Scene& scene, const std::stop_token& stop) {
    compiled_.update(scene, stop);
    if (builtVersion_ != compiled_.geometryVersion())
        accelerator_.build(compiled_.objects(), stop);
    builtVersion_ = compiled_.geometryVersion();
}

void Renderer::start(const Shot& shot, Extras extras) {
    data_ = compiled_.dataFor(shot);
    data_.wantsGuides = extras.guides || extras.passes;
    // Rays that leave the underside of something that rests on the ground must still start above it.
    data_.ground.height -= accelerator_.roundingInHeight();
    if (shot.mode == Mode::Whitted)
        data_.classic.skyAmbient = data_.classic.skyAmbient * openness();
    film_ = {}; // so that two are never held at once
    film_ = Film(data_, extras.passes);
    samples_ = 0;
}

/// Ambient light casts no shadows, so a room would get all of the sky's. This is the share that it gets instead, from
/// how much sky the camera can see around it.
float Renderer::openness() const {
    constexpr std::uint32_t side = 16;
    kernel::SceneData probe = data_;
    std::array<std::uint32_t, std::size_t(side) * side> parts{};
    std::array<float, parts.size()> depths{};
    float open = 0;
    for (const kernel::Float3 back :
         {kernel::Float3{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}) {
        probe.camera = {.position = data_.camera.position,
                        .axes = basisAround(back),
                        .halfSize = {1, 1},
                        .width = side,
                        .height = side};
        kernels_.findParts({&probe, accelerator_.handle(), 0, 0, side, side}, kernel::centreSample, parts.data(),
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
            if (!work({&data_, accelerator_.handle(), x, y, std::min(side, width - x), std::min(side, height - y)}))
                goesOn = false;
            ++done;
        },
        tbb::simple_partitioner());
    return done == count;
}

bool Renderer::addPass(int samples, const AfterTile& afterTile, const Convergence* convergence) {
    // A tile should fill a wavefront. Its size follows from the pass alone, which keeps the order of the sums fixed.
    const std::uint32_t side = samples < 8 && !convergence ? 2 * Convergence::cellSide : Convergence::cellSide;
    const bool isWhole = forEachTile(side, [&](const kernel::Tile& tile) {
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
        picture.backdrop = compiled_.backdrop().fill(picture.width, picture.height);
    return picture;
}

} // namespace raystage
