#pragma once

#include "render/cuda/launch.h"

#include <sys/socket.h>

// What the strict device's two processes say to each other, over the child's standard input.
namespace raystage::cuda {

/// An upload is followed by its bytes and a launch by its arguments. An allocation is answered with its address and a
/// download with its bytes.
struct Order {
    enum class Kind { Allocate, Release, Upload, Download, Launch, LaunchBackwards } kind;
    Stage stage;
    std::byte* address;
    std::size_t count; ///< of bytes or threads
};

inline bool sendAll(int socket, const void* bytes, std::size_t count) {
    return send(socket, bytes, count, MSG_NOSIGNAL) == ssize_t(count);
}

inline bool receiveAll(int socket, void* bytes, std::size_t count) {
    ssize_t got = 0;
    for (auto* next = static_cast<char*>(bytes); count > 0; next += got, count -= got)
        if (got = recv(socket, next, count, 0); got <= 0)
            return false;
    return true;
}

} // namespace raystage::cuda
