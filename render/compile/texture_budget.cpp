#include "render/compile/texture_budget.h"

#include "scenegraph/schema/error.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <numeric>

namespace raystage {
namespace {

/// 0 if the variable is not set.
std::uint64_t numberIn(const char* variable) {
    const char* text = std::getenv(variable);
    return text ? std::strtoull(text, nullptr, 10) : 0;
}

} // namespace

std::uint64_t textureBudget() {
    if (const char* chosen = std::getenv("RAYSTAGE_TEXTURE_MB")) {
        const double megabytes = std::strtod(chosen, nullptr);
        if (std::isnan(megabytes) || megabytes <= 0 || megabytes > 1e12)
            throw Error("RAYSTAGE_TEXTURE_MB is \"{}\", and must be a number above 0", chosen);
        return std::uint64_t(megabytes * (1 << 20));
    }
    std::uint64_t memory = std::uint64_t(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
    if (std::uint64_t ofContainer = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> ofContainer)
        memory = std::min(memory, ofContainer);
    for (const std::uint64_t megabytes :
         {numberIn("SLURM_MEM_PER_NODE"), numberIn("SLURM_MEM_PER_CPU") * numberIn("SLURM_CPUS_ON_NODE")})
        if (megabytes > 0)
            memory = std::min(memory, megabytes << 20);
    if (rlimit ofProcess{}; getrlimit(RLIMIT_AS, &ofProcess) == 0)
        memory = std::min<std::uint64_t>(memory, ofProcess.rlim_cur);
    return memory / 3;
}

std::vector<int> halvingsToFit(std::span<const std::uint64_t> sizes, std::uint64_t budget) {
    std::vector<std::uint64_t> left(sizes.begin(), sizes.end());
    std::vector<int> halvings(sizes.size());
    for (std::uint64_t total = std::reduce(left.begin(), left.end()); total + total / 3 > budget;) {
        const auto largest = std::ranges::max_element(left);
        total -= *largest - *largest / 4;
        *largest /= 4;
        ++halvings[largest - left.begin()];
    }
    return halvings;
}

} // namespace raystage
