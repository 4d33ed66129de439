#pragma once

#include "render/cuda/device.h"

#include <utility>

namespace raystage::cuda {

/// Owns one allocation, or none.
class Buffer {
public:
    explicit Buffer(Memory& memory) : memory_(memory) {}
    Buffer(const Buffer&) = delete;
    Buffer& operator=(const Buffer&) = delete;
    ~Buffer() { release(); }

    /// Another size loses what it held, and its address.
    void resize(std::size_t bytes) {
        if (bytes == size_)
            return;
        release();
        start_ = bytes > 0 ? memory_.allocate(bytes) : nullptr;
        size_ = bytes;
    }

    /// Like `resize`, but it only grows.
    template <class T = std::byte>
    T* reserve(std::size_t count) {
        if (count * sizeof(T) > size_)
            resize(count * sizeof(T));
        return as<T>();
    }

    void upload(std::size_t offset, std::span<const std::byte> bytes, std::span<const std::size_t> pointers = {}) {
        if (!bytes.empty())
            memory_.upload(start_ + offset, bytes, pointers);
    }

    template <class T = std::byte>
    T* as() const {
        return reinterpret_cast<T*>(start_);
    }
    std::size_t size() const { return size_; }

private:
    void release() noexcept {
        if (std::exchange(size_, 0) > 0)
            memory_.release(std::exchange(start_, nullptr));
    }

    Memory& memory_;
    std::byte* start_ = nullptr;
    std::size_t size_ = 0;
};

} // namespace raystage::cuda
