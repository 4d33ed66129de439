#include "plugins/bridge/frame.h"

#include "scenegraph/schema/error.h"

#include <algorithm>
#include <array>
#include <bit>

namespace raystage::bridge {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::array signature{'R', 'S', 'T', 'G'};

struct Prefix {
    std::array<char, 4> mark = signature;
    std::uint32_t headerBytes = 0, bufferCount = 0;
};
using PrefixBytes = std::array<char, sizeof(Prefix)>;

void fill(const Read& read, std::span<char> space) {
    while (!space.empty()) {
        const std::size_t count = read(space);
        if (count == 0)
            throw Error("a message was cut off");
        space = space.subspan(count);
    }
}

/// The length is only a claim, so memory is taken in step with what has arrived.
Buffer readBuffer(const Read& read, std::size_t length) {
    constexpr std::size_t firstStep = 1 << 16;
    Buffer buffer;
    while (buffer.size() < length) {
        const std::size_t arrived = buffer.size();
        buffer.resize(std::min(length, std::max(2 * arrived, firstStep)));
        fill(read, buffer.as<char>().subspan(arrived));
    }
    return buffer;
}

void checkLimit(std::string_view what, std::uint64_t amount, std::uint64_t limit) {
    if (amount > limit)
        throw Error("a message claims {} {}, and the limit is {}", amount, what, limit);
}

} // namespace

Buffer::Buffer(std::string_view bytes) : Buffer(bytes.size()) {
    std::ranges::copy(bytes, data_.get());
}

void Buffer::resize(std::size_t size) {
    char* const old = data_.release();
    char* const grown = static_cast<char*>(std::realloc(old, std::max<std::size_t>(size, 1)));
    data_.reset(grown ? grown : old);
    if (!grown)
        throw std::bad_alloc();
    size_ = size;
}

std::optional<Frame> readFrame(const Read& read) {
    PrefixBytes start{};
    const std::size_t first = read(start);
    if (first == 0)
        return std::nullopt;
    fill(read, std::span(start).subspan(first));
    const auto prefix = std::bit_cast<Prefix>(start);
    if (prefix.mark != signature)
        throw Error("a message does not start with RSTG");
    checkLimit("bytes of header", prefix.headerBytes, most::headerBytes);
    checkLimit("buffers", prefix.bufferCount, most::buffers);

    const Buffer lengths = readBuffer(read, prefix.bufferCount * sizeof(std::uint64_t));
    std::uint64_t total = 0;
    for (const std::uint64_t length : lengths.as<std::uint64_t>()) {
        checkLimit("bytes in a buffer", length, most::bufferBytes);
        checkLimit("bytes of buffers", total += length, most::frameBytes);
    }
    Frame frame{std::string(readBuffer(read, prefix.headerBytes).bytes())};
    for (const std::uint64_t length : lengths.as<std::uint64_t>())
        frame.buffers.push_back(readBuffer(read, length));
    return frame;
}

std::string encodeStart(const Frame& frame) {
    const auto prefix = std::bit_cast<PrefixBytes>(
        Prefix{.headerBytes = std::uint32_t(frame.header.size()), .bufferCount = std::uint32_t(frame.buffers.size())});
    std::string start(prefix.begin(), prefix.end());
    for (const Buffer& buffer : frame.buffers) {
        const auto length = std::bit_cast<std::array<char, sizeof(std::uint64_t)>>(std::uint64_t(buffer.size()));
        start.append(length.begin(), length.end());
    }
    return start + frame.header;
}

} // namespace raystage::bridge
