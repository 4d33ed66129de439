#include "render/cuda/host_device.h"

#include "render/cuda/stages.h"

#include <algorithm>
#include <array>
#include <utility>

namespace raystage::cuda {

std::byte* HostDevice::allocate(std::size_t bytes) {
    return new std::byte[bytes];
}

void HostDevice::release(std::byte* start) noexcept {
    delete[] start;
}

void HostDevice::upload(std::byte* to, std::span<const std::byte> bytes, std::span<const std::size_t> /*pointers*/) {
    std::ranges::copy(bytes, to);
}

void HostDevice::launch(Stage stage, const Launch& arguments, uint32_t threads) {
    for (uint32_t thread = 0; thread < threads; ++thread)
        runThread(stage, arguments, thread);
}

void HostDevice::download(std::span<std::byte> to, const std::byte* from) {
    std::copy_n(from, to.size(), to.begin());
}

void HostDevice::runThread(Stage stage, const Launch& arguments, uint32_t thread) {
    static constexpr auto stages = []<std::size_t... Index>(std::index_sequence<Index...>) {
        return std::array{&cuda::runThread<Stage(Index)>...};
    }(std::make_index_sequence<std::size_t(Stage::Count)>());
    stages[std::size_t(stage)](arguments, thread);
}

} // namespace raystage::cuda
