#pragma once

#include <string>

namespace raystage {

/// OpenImageIO reports a cause followed by its consequences.
inline std::string firstLineOf(const std::string& message) {
    return message.substr(0, message.find('\n'));
}

} // namespace raystage
