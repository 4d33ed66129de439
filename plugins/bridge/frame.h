#pragma once

#include <cstdint>
#include <cstdlib>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

// The framing of the protocol that docs/protocol.md describes.
namespace raystage::bridge {

inline constexpr int protocolVersion = 1;

namespace most {
inline constexpr std::uint64_t headerBytes = 256 << 20, buffers = 1 << 16;
inline constexpr std::uint64_t bufferBytes = std::uint64_t(2) << 30, frameBytes = std::uint64_t(16) << 30;
} // namespace most

/// Memory that is aligned for any type. Unlike a vector's, it is not cleared, and it grows without being copied.
class Buffer {
public:
    explicit Buffer(std::size_t size = 0) { resize(size); }
    explicit Buffer(std::string_view bytes);

    void resize(std::size_t size);
    std::size_t size() const { return size_; }
    std::string_view bytes() const { return {data_.get(), size_}; }

    template <class T>
    std::span<T> as() const {
        return {reinterpret_cast<T*>(data_.get()), size_ / sizeof(T)};
    }

private:
    struct Free {
        void operator()(char* data) const { std::free(data); }
    };
    std::unique_ptr<char, Free> data_;
    std::size_t size_ = 0;
};

struct Frame {
    std::string header;
    std::vector<Buffer> buffers;
};

/// Waits for some bytes, and returns how many it gave: 0 at the end of the stream.
using Read = std::function<std::size_t(std::span<char>)>;

/// Nothing if the stream ends between frames. Throws if the frame is malformed, over a limit or cut off.
std::optional<Frame> readFrame(const Read& read);

/// All of a frame that comes before its buffers.
std::string encodeStart(const Frame& frame);

} // namespace raystage::bridge
