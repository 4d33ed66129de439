#include "render/engine/renderer.h"

#include "render/cpu/instruction_sets.h"

#include <tbb/parallel_for.h>

#include <atomic>

namespace raystage {

int targetSamples(const Scene& scene, Mode mode) {
    constexpr int enoughForEdges = 16;
    const int asked = scene.render().get(keys::render::samples);
    return mode == Mode::Solid ? std::min(asked, enoughForEdges) : asked;
}

Renderer::Renderer(Accelerator::Use use) : kernels_(loadCpuKernels()), accelerator_(use) {}

void Renderer::setScene(const Scene& scene, const std::stop_token& stop) {
    compiled_.update(scene, stop);
    if (builtVersion_ != compiled_.geometryVersion())
        accelerator_.build(compiled_.objects(), stop);
    builtVersion_ = compiled_.geometryVersion();
}

void Renderer::start(const Shot& shot) {
    data_ = compiled_.dataFor(shot);
    // Rays that leave the underside of something that rests on the ground must still start above it.
    data_.ground.height -= 0x1p-18f * accelerator_.extent();
    film_ = Film(data_);
    samples_ = 0;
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

bool Renderer::addPass(int samples, const AfterTile& afterTile) {
    // A tile should fill a wavefront. Its size follows from the pass alone, which keeps the order of the sums fixed.
    const std::uint32_t side = samples < 8 ? 32 : 16;
    const bool isWhole = forEachTile(side, [&](const kernel::Tile& tile) {
        const std::size_t pixels = std::size_t(tile.width) * tile.height;
        std::vector<glm::vec4> sums(pixels * kernel::targetsPerPixel);
        kernels_.sample(tile, samples_, samples, &sums.front().x);
        film_.add(tile, sums, samples);
        return afterTile(pixels * samples);
    });
    if (isWhole)
        samples_ += samples;
    return isWhole;
}

SurfaceMap Renderer::findSurfaces() const {
    const std::size_t pixels = std::size_t(data_.camera.width) * data_.camera.height;
    SurfaceMap map{std::vector<Id>(pixels), std::vector<float>(pixels)};
    forEachTile(32, [&](const kernel::Tile& tile) {
        kernels_.findSurfaces(tile, reinterpret_cast<std::uint32_t*>(map.nodes.data()), map.depths.data());
        return true;
    });
    return map;
}

} // namespace raystage
