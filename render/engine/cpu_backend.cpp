#include "render/engine/cpu_backend.h"

#include "render/cpu/instruction_sets.h"

#include <tbb/parallel_for.h>

namespace raystage {

CpuBackend::CpuBackend(Accelerator::Use use) : kernels_(loadCpuKernels()), accelerator_(use) {}

void CpuBackend::follow(const CompiledScene& scene, bool hasNewGeometry, const std::stop_token& stop) {
    if (hasNewGeometry)
        accelerator_.build(scene.objects(), stop);
    else if (!scene.movedObjects().empty())
        accelerator_.move(scene.objects(), scene.movedObjects(), stop);
}

void CpuBackend::forEachTile(const Batch& batch,
                             const std::function<void(std::size_t, const kernel::Tile&)>& work) const {
    // A task for each tile lets threads turn to an arena with a higher priority in between.
    tbb::parallel_for(
        std::size_t(0), batch.tiles.size(),
        [&](std::size_t index) {
            const glm::uvec2 start = batch.tiles[index].start, size = batch.tiles[index].size();
            if (batch.goesOn())
                work(index, {&batch.scene, trees(), start.x, start.y, size.x, size.y});
        },
        tbb::simple_partitioner());
}

void CpuBackend::sample(const Batch& batch, const TakeSums& take) {
    forEachTile(batch, [&](std::size_t index, const kernel::Tile& tile) {
        std::vector<glm::vec4> sums(std::size_t(tile.width) * tile.height * kernel::targetsPerPixel);
        kernels_.sample(tile, batch.firstSample, batch.sampleCount, &sums.front().x);
        take(index, sums);
    });
}

void CpuBackend::findParts(const Batch& batch, const TakeParts& take) {
    forEachTile(batch, [&](std::size_t index, const kernel::Tile& tile) {
        std::vector<float> depths(std::size_t(tile.width) * tile.height);
        std::vector<std::uint32_t> ofSample(depths.size()), parts(depths.size() * batch.sampleCount);
        for (std::uint32_t sample = 0; sample < batch.sampleCount; ++sample) {
            kernels_.findParts(tile, batch.firstSample + sample, ofSample.data(), depths.data());
            for (std::size_t slot = 0; slot < ofSample.size(); ++slot)
                parts[slot * batch.sampleCount + sample] = ofSample[slot];
        }
        take(index, parts, depths);
    });
}

} // namespace raystage
