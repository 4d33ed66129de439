#include "render/engine/tracing.h"

#include "render/engine/gpu_backend.h"

#include <algorithm>
#include <utility>

namespace raystage {

void Tracing::follow(const std::function<void()>& update, const cuda::Driver* driver, const std::stop_token& stop) {
    const std::uint64_t cpuHad = std::exchange(cpuVersion_, 0);
    std::uint64_t gpuHad = std::exchange(gpuVersion_, 0);
    update();
    const std::uint64_t version = scene_.geometryVersion();
    if (std::exchange(driver_, driver) != driver || (!failure_.empty() && failedVersion_ != version)) {
        gpu_.reset();
        gpuHad = 0;
        failure_.clear();
    }
    if (tryOnGpu([&](Backend& gpu) { gpu.follow(scene_, gpuHad != version, stop); })) {
        gpuVersion_ = version;
        if (cpuHad == version && scene_.movedObjects().empty())
            cpuVersion_ = version;
        bounds_ = gpu_->bounds();
    } else {
        cpu_.follow(scene_, cpuHad != version, stop);
        cpuVersion_ = version;
        bounds_ = cpu_.bounds();
    }
}

bool Tracing::tryOnGpu(const std::function<void(Backend&)>& work) {
    if (!driver_ || !failure_.empty())
        return false;
    try {
        if (!gpu_)
            gpu_ = newGpuBackend(*driver_, use_);
        work(*gpu_);
    } catch (const cuda::DeviceFailure& failure) {
        failure_ = fmt::format("the CPU took over from the GPU: {}", failure.what());
        failedVersion_ = scene_.geometryVersion();
        gpu_.reset();
    }
    return gpu_ != nullptr;
}

CpuBackend& Tracing::cpu(const std::stop_token& stop) {
    if (cpuVersion_ == 0) {
        cpu_.follow(scene_, true, stop);
        cpuVersion_ = scene_.geometryVersion();
    }
    return cpu_;
}

template <class Take>
bool Tracing::run(void (Backend::*work)(const Batch&, const Take&), Batch batch, const std::stop_token& stop,
                  const Take& take) {
    std::vector<std::uint8_t> isDone(batch.tiles.size());
    const Take takeAndNote = [&](std::size_t tile, auto... results) {
        take(tile, results...);
        isDone[tile] = 1;
    };
    if (!tryOnGpu([&](Backend& gpu) { (gpu.*work)(batch, takeAndNote); })) {
        std::vector<std::size_t> indices;
        std::vector<Region> left;
        for (std::size_t tile = 0; tile < isDone.size(); ++tile)
            if (isDone[tile] == 0)
                indices.push_back(tile), left.push_back(batch.tiles[tile]);
        batch.tiles = left;
        try {
            (cpu(stop).*work)(batch,
                              [&](std::size_t tile, auto... results) { takeAndNote(indices[tile], results...); });
        } catch (const Cancelled&) {
            return false;
        }
    }
    return std::ranges::count(isDone, 0) == 0;
}

bool Tracing::sample(const Batch& batch, const std::stop_token& stop, const Backend::TakeSums& take) {
    return run(&Backend::sample, batch, stop, take);
}

bool Tracing::findParts(const Batch& batch, const std::stop_token& stop, const Backend::TakeParts& take) {
    return run(&Backend::findParts, batch, stop, take);
}

} // namespace raystage
