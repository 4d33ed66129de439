#pragma once

#include "render/image/picture.h"

#include <cstdint>
#include <span>

namespace raystage {

/// Masks as Cryptomatte stores them, which compositors pick by name: each pixel lists the names that cover it most.
class Masks {
public:
    /// `names` has one entry for each part.
    Masks(std::string layer, std::vector<std::string> names, std::size_t pixels);

    /// Takes the parts that one pixel's samples saw. Different pixels may be set at the same time.
    void set(std::size_t pixel, std::span<const std::uint32_t> parts);

    void moveInto(Picture& picture);

    /// The float that stands for a name, as its bits.
    static std::uint32_t idOf(std::string_view name);

private:
    static constexpr std::size_t ranksPerPass = 2, passCount = 3;

    std::string layer_;
    std::vector<std::string> names_;
    std::vector<std::uint32_t> ids_;
    std::vector<Pass> passes_;
};

} // namespace raystage
