#pragma once

#include "render/cuda/device.h"

#include <atomic>
#include <functional>

namespace raystage::cuda {

/// Stands in for a GPU with a process of its own. Whatever a card would not allow ends that process, which the next
/// call that waits for it reports, as CUDA does.
class StrictDriver final : public Driver {
public:
    std::unique_ptr<Device> open() const override;

    std::size_t memory = SIZE_MAX;
    std::uint32_t residentThreads = 1024;
    bool runsBackwards = false; ///< through each launch's threads
    /// Is called before each launch, and may throw.
    std::function<void(Stage)> beforeLaunch;

    mutable std::atomic<std::size_t> bytesHeld = 0, bytesUploaded = 0, launches = 0;
};

} // namespace raystage::cuda
