#pragma once

#include <OpenImageIO/bit.h>

#include <string_view>

namespace raystage {

/// Whether it is a PNG that ends in the middle of its header or its pixels. libpng finds that too, but prints a line of
/// its own about it, which OpenImageIO has no way to turn off.
template <class Proxy>
bool isCutOffPng(Proxy&& file) {
    constexpr std::string_view signature = "\x89PNG\r\n\x1a\n";
    struct {
        std::uint32_t length;
        char type[4];
    } chunk{};
    static_assert(sizeof chunk == signature.size());
    const auto readAt = [&](std::uint64_t at) {
        return at + sizeof chunk <= file.size() && file.pread(&chunk, sizeof chunk, std::int64_t(at)) == sizeof chunk;
    };
    if (!readAt(0) || std::string_view(reinterpret_cast<char*>(&chunk), sizeof chunk) != signature)
        return false;
    constexpr std::uint64_t checksumBytes = 4;
    std::uint64_t at = signature.size();
    bool hasPixels = false;
    for (; readAt(at); at += sizeof chunk + OIIO::byteswap(chunk.length) + checksumBytes) {
        const bool isPixels = std::string_view(chunk.type, sizeof chunk.type) == "IDAT";
        if (hasPixels && !isPixels)
            return false;
        hasPixels = isPixels;
    }
    return !hasPixels || at > file.size();
}

} // namespace raystage
