#pragma once

#include "render/engine/cpu_backend.h"

namespace raystage {

namespace cuda {
class Driver;
}

/// Hands batches to a GPU if one was asked for, and to the CPU if not, or from the moment that the GPU fails.
class Tracing {
public:
    Tracing(const CompiledScene& scene, Accelerator::Use use) : scene_(scene), use_(use), cpu_(use) {}

    /// Runs an update of the scene, and follows it. A GPU that failed gets another try when the geometry changes.
    void follow(const std::function<void()>& update, const cuda::Driver* driver, const std::stop_token& stop);

    /// As a back end's. `stop` is for the CPU's preparations, should it have to take over. Both return whether every
    /// tile was done.
    bool sample(const Batch& batch, const std::stop_token& stop, const Backend::TakeSums& take);
    bool findParts(const Batch& batch, const std::stop_token& stop, const Backend::TakeParts& take);

    Bounds bounds() const { return bounds_; }
    /// Ready for the scene, even while a GPU is rendering.
    CpuBackend& cpu(const std::stop_token& stop);
    /// For the user. Empty unless the GPU was given up.
    const std::string& failure() const { return failure_; }

private:
    template <class Take>
    bool run(void (Backend::*work)(const Batch&, const Take&), Batch batch, const std::stop_token& stop,
             const Take& take);
    /// Returns false if there is no GPU, or no longer.
    bool tryOnGpu(const std::function<void(Backend&)>& work);

    const CompiledScene& scene_;
    Accelerator::Use use_;
    CpuBackend cpu_;
    const cuda::Driver* driver_ = nullptr;
    std::unique_ptr<Backend> gpu_;
    /// The version of the geometry that each has. It is 0 for one that may have missed a move.
    std::uint64_t cpuVersion_ = 0, gpuVersion_ = 0, failedVersion_ = 0;
    Bounds bounds_;
    std::string failure_;
};

} // namespace raystage
