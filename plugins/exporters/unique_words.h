#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <string>

namespace raystage {

/// In OBJ and MTL a name is one word, and things with one name are one thing.
class UniqueWords {
public:
    std::string operator()(std::string name) {
        std::ranges::replace_if(name, [](unsigned char c) { return c <= ' ' || c == '\\' || c == '#'; }, '_');
        const std::string stem = name.empty() ? "Unnamed" : name;
        for (name = stem; !uses_.emplace(name, 1).second;)
            name = fmt::format("{}_{}", stem, ++uses_[stem]);
        return name;
    }

private:
    std::map<std::string, int> uses_;
};

} // namespace raystage
