#pragma once

#include <future>

namespace raystage {

/// For `std::async`: work on this many bytes is worth a thread of its own, or else is done when it is asked for.
inline std::launch launchFor(std::size_t bytes) {
    return bytes > 2 << 20 ? std::launch::async : std::launch::deferred;
}

} // namespace raystage
