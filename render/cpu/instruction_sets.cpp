#include "render/cpu/instruction_sets.h"

#include "render/image/load_module.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace raystage {

std::vector<std::string> availableInstructionSets() {
    std::vector<std::string> names;
    if (__builtin_cpu_supports("x86-64-v4"))
        names.emplace_back("avx512");
    if (__builtin_cpu_supports("x86-64-v3"))
        names.emplace_back("avx2");
    if (__builtin_cpu_supports("x86-64-v2"))
        names.emplace_back("sse4.2");
    names.emplace_back("scalar");
    return names;
}

const kernel::KernelModule& loadCpuKernels() {
    const std::vector<std::string> available = availableInstructionSets();
    const char* wanted = std::getenv("RAYSTAGE_CPU");
    const std::string name = wanted && *wanted ? wanted : available.front();
    if (std::ranges::count(available, name) == 0)
        throw Error("RAYSTAGE_CPU is \"{}\", and this processor can use {}", name, fmt::join(available, ", "));

    return loadModule<kernel::KernelModule>("kernels-" + name, "raystage_cpu_kernels");
}

} // namespace raystage
