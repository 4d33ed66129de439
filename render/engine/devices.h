#pragma once

#include <array>
#include <string>
#include <string_view>

namespace raystage {

namespace cuda {
class Driver;
}

inline constexpr std::array<std::string_view, 3> deviceNames{"auto", "cpu", "cuda"};

/// What renders take for one of those names. It is null for the CPU, which "auto" chooses. Nothing is loaded yet.
const cuda::Driver* driverOf(std::string_view device);

/// What the device is. Throws an Error with the reason if it cannot be used. Starting CUDA can take seconds.
std::string describeDevice(std::string_view device);

} // namespace raystage
