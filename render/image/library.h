#pragma once

#include <OpenImageIO/imageio.h>

namespace raystage {

/// Call before using OpenImageIO.
inline void prepareImageLibrary() {
    [[maybe_unused]] static const bool isPrepared = [] {
        // Its own thread pools would ignore --threads.
        OIIO::attribute("threads", 1);
        OIIO::attribute("exr_threads", -1);
        return OIIO::attribute("oiio:print_uncaught_errors", 0);
    }();
}

/// The library reports a cause followed by its consequences.
inline std::string firstLineOf(const std::string& message) {
    return message.substr(0, message.find('\n'));
}

} // namespace raystage
