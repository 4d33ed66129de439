#pragma once

#include "render/cuda/buffer.h"
#include "render/cuda/launch.h"

#include <deque>
#include <map>
#include <vector>

namespace raystage::cuda {

/// A device's memory with a scene in it, kept on the host, and the CPU's picture of that scene.
class Dump : public Memory {
public:
    Dump() = default;
    /// Throws if these are not the bytes that `encode` gave, in a build with the same records.
    explicit Dump(std::string_view bytes);
    std::string encode() const;

    std::byte* allocate(std::size_t bytes) override;
    void release(std::byte* start) noexcept override;
    void upload(std::byte* to, std::span<const std::byte> bytes, std::span<const std::size_t> pointers) override;

    /// It must point into this memory.
    void setScene(DeviceScene scene);
    /// Copies the memory into new buffers of a device, and returns the scene as it lies there.
    DeviceScene placeOn(Memory& device, std::deque<Buffer>& buffers) const;

    /// One pixel of `picture`, from its `sumsPerPixel` sums: all its light, with the ground as a matte surface.
    kernel::Float3 pixelOf(const float* sums) const;

    uint32_t samples = 0;
    std::vector<kernel::Float3> picture; ///< the top row comes first

private:
    struct Block {
        std::vector<std::byte> bytes;
        std::vector<std::size_t> pointers;
    };

    std::map<std::uintptr_t, Block> blocks_; ///< by the addresses that pointers know them by
    Block scene_;
};

} // namespace raystage::cuda
