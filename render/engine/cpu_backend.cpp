#include "render/engine/cpu_backend.h"

#include "render/cpu/instruction_sets.h"

#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>

#include <utility>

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

std::optional<PhotonPass> CpuBackend::sendPhotons(const Batch& batch) const {
    constexpr std::uint32_t most = 4096;
    const std::uint32_t count = batch.scene.caustics.photons * batch.sampleCount;
    PhotonPass pass(batch.scene);
    std::uint32_t sent = 0;
    const auto deal = [&](tbb::flow_control& flow) {
        if (sent >= count || !batch.goesOn())
            return flow.stop(), sent;
        return std::exchange(sent, sent + most);
    };
    const auto send = [&](std::uint32_t first) {
        std::vector<kernel::Splat> splats;
        kernels_.sendPhotons({&batch.scene, trees()}, batch.firstSample, first, std::min(most, count - first), splats);
        return splats;
    };
    using enum tbb::filter_mode;
    tbb::parallel_pipeline(
        4 * std::size_t(tbb::this_task_arena::max_concurrency()),
        tbb::make_filter(serial_in_order, deal) & tbb::make_filter(parallel, send) &
            tbb::make_filter(serial_in_order, [&](const std::vector<kernel::Splat>& splats) { pass.add(splats); }));
    return sent >= count ? std::optional(std::move(pass)) : std::nullopt;
}

void CpuBackend::sample(const Batch& batch, const TakeSums& take) {
    const bool hasPhotons = batch.scene.caustics.photons > 0;
    const std::optional<PhotonPass> photons = hasPhotons ? sendPhotons(batch) : std::nullopt;
    if (hasPhotons && !photons)
        return;
    forEachTile(batch, [&](std::size_t index, const kernel::Tile& tile) {
        std::vector<glm::vec4> sums(std::size_t(tile.width) * tile.height * kernel::targetsPerPixel);
        kernels_.sample(tile, batch.firstSample, batch.sampleCount, &sums.front().x, {});
        if (photons)
            photons->addTo(sums, batch.tiles[index]);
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
