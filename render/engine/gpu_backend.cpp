#include "render/engine/gpu_backend.h"

#include "render/cuda/scene_copy.h"
#include "render/cuda/wavefront.h"

#include <tbb/parallel_for.h>

namespace raystage {
namespace {

class GpuBackend final : public Backend {
public:
    GpuBackend(const cuda::Driver& driver, Accelerator::Use use)
        : device_(driver.open()), wavefront_(*device_),
          scene_(*device_, use == Accelerator::Use::Editing ? Bvh::Use::Editing : Bvh::Use::Rendering) {}

    void follow(const CompiledScene& scene, bool hasNewGeometry, const std::stop_token& stop) override {
        scene_.follow(scene, hasNewGeometry, stop);
    }

    Bounds bounds() const override { return scene_.bvh().bounds(); }

    void sample(const Batch& batch, const TakeSums& take) override {
        run(&cuda::Wavefront::sample, batch, [&](std::size_t tile, const cuda::Finished& all, Slots slots) {
            const auto* sums = reinterpret_cast<const glm::vec4*>(all.values.data());
            take(tile, {sums + slots.first * kernel::targetsPerPixel, slots.count * kernel::targetsPerPixel});
        });
    }

    void findParts(const Batch& batch, const TakeParts& take) override {
        run(&cuda::Wavefront::findParts, batch, [&](std::size_t tile, const cuda::Finished& all, Slots slots) {
            take(tile, all.parts.subspan(slots.first * batch.sampleCount, slots.count * batch.sampleCount),
                 all.values.subspan(slots.first, slots.count));
        });
    }

private:
    struct Slots {
        std::size_t first, count;
    };

    void run(auto job, const Batch& batch, const auto& takeTile) {
        const std::vector<cuda::Tile> tiles = deviceTilesOf(batch.tiles);
        const cuda::Work work{scene_.sceneFor(batch.scene), tiles, batch.firstSample, batch.sampleCount, batch.goesOn};
        (wavefront_.*job)(work, [&](const cuda::Finished& finished) {
            tbb::parallel_for(std::size_t(0), finished.tiles.size(), [&](std::size_t index) {
                const cuda::Tile& tile = finished.tiles[index];
                takeTile(finished.firstTile + index, finished, {tile.firstSlot, std::size_t(tile.width) * tile.height});
            });
        });
    }

    static std::vector<cuda::Tile> deviceTilesOf(std::span<const Region> regions) {
        std::vector<cuda::Tile> tiles;
        for (const Region& region : regions)
            tiles.emplace_back(region.start.x, region.start.y, region.size().x, region.size().y);
        return tiles;
    }

    std::unique_ptr<cuda::Device> device_;
    cuda::Wavefront wavefront_;
    cuda::SceneCopy scene_;
};

} // namespace

std::unique_ptr<Backend> newGpuBackend(const cuda::Driver& driver, Accelerator::Use use) {
    return std::make_unique<GpuBackend>(driver, use);
}

} // namespace raystage
