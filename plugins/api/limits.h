#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

// What Raystage accepts of one model. An importer that checks a count as soon as a file declares it spares the user
// the wait and the memory.
namespace raystage::plugin {

struct Limit {
    std::uint64_t most;
    const char* what;

    void check(std::uint64_t count) const {
        if (count > most)
            throw std::runtime_error("it has more than " + std::to_string(most) + " " + what + ", which is the limit");
    }
};

inline constexpr Limit fileSizeLimit{64'000'000'000, "bytes"};
inline constexpr Limit triangleLimit{500'000'000, "triangles"}; ///< instances count once
inline constexpr Limit vertexLimit{3 * triangleLimit.most, "vertices"};
inline constexpr Limit objectLimit{2'000'000, "objects"};
inline constexpr Limit nestingLimit{4'000, "levels of nesting"};

} // namespace raystage::plugin
