// The strict device's own process. A host address means nothing here, new memory holds NaN, each allocation ends at a
// page that cannot be touched, and a released one stays untouchable.

#include "render/cuda/host_device.h"
#include "tests/cuda/strict_protocol.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <map>

namespace raystage::cuda {
namespace {

constexpr std::size_t page = 4096, alignment = 16;

std::size_t roundedUp(std::size_t bytes, std::size_t step) {
    return (bytes + step - 1) / step * step;
}

class Process {
public:
    bool obey(const Order& order) {
        using enum Order::Kind;
        if (order.kind == Allocate) {
            const std::byte* start = allocate(order.count);
            return sendAll(STDIN_FILENO, static_cast<const void*>(&start), sizeof start);
        }
        if (order.kind == Release)
            return release(order.address);
        if (order.kind == Upload)
            return isInside(order) && receiveAll(STDIN_FILENO, order.address, order.count);
        if (order.kind == Download)
            return isInside(order) && sendAll(STDIN_FILENO, order.address, order.count);
        cuda::Launch arguments;
        if (order.count == 0 || !receiveAll(STDIN_FILENO, &arguments, sizeof arguments))
            return false;
        for (uint32_t step = 0; step < order.count; ++step)
            HostDevice::runThread(order.stage, arguments, order.kind == Launch ? step : order.count - 1 - step);
        return true;
    }

private:
    std::byte* allocate(std::size_t bytes) {
        const std::size_t usable = roundedUp(bytes, page);
        auto* pages =
            static_cast<std::byte*>(mmap(nullptr, usable + page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
        mprotect(pages, usable, PROT_READ | PROT_WRITE);
        std::fill_n(pages, usable, std::byte(0xff));
        std::byte* start = pages + usable - roundedUp(bytes, alignment);
        sizes_[start] = bytes;
        return start;
    }

    bool release(std::byte* start) {
        const auto entry = sizes_.extract(start);
        return entry && mmap(start - std::uintptr_t(start) % page, roundedUp(entry.mapped(), page), PROT_NONE,
                             MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) != MAP_FAILED;
    }

    bool isInside(const Order& order) const {
        const auto after = sizes_.upper_bound(order.address);
        return after != sizes_.begin() &&
               order.address + order.count <= std::prev(after)->first + std::prev(after)->second;
    }

    std::map<std::byte*, std::size_t> sizes_;
};

} // namespace
} // namespace raystage::cuda

int main() {
    using namespace raystage::cuda;
    constexpr rlimit noCoreFile{};
    setrlimit(RLIMIT_CORE, &noCoreFile);
    Process process;
    for (Order order{}; receiveAll(STDIN_FILENO, &order, sizeof order);)
        if (!process.obey(order))
            return 1;
    return 0;
}
