#pragma once

#include <OpenImageIO/imageio.h>

namespace raystage {

/// The library reports a cause followed by its consequences.
inline std::string firstLineOf(const std::string& message) {
    return message.substr(0, message.find('\n'));
}

} // namespace raystage
