#pragma once

#include "render/cuda/device.h"

namespace raystage::cuda {

/// Runs the GPU's stages on the calling thread, in ordinary memory.
class HostDevice : public Device {
public:
    std::byte* allocate(std::size_t bytes) override;
    void release(std::byte* start) noexcept override;
    void upload(std::byte* to, std::span<const std::byte> bytes, std::span<const std::size_t> pointers) override;
    void launch(Stage stage, const Launch& arguments, std::uint32_t threads) override;
    void download(std::span<std::byte> to, const std::byte* from) override;
    std::uint32_t residentThreads() const override { return 4096; }
    std::string description() const override { return "one thread of the host"; }

    static void runThread(Stage stage, const Launch& arguments, std::uint32_t thread);
};

} // namespace raystage::cuda
