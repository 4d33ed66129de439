#pragma once

#include "render/cpu/kernel_module.h"

#include <string>
#include <vector>

namespace raystage {

/// Those that the kernels are built for and this processor has, fastest first: "avx512", "avx2", "sse4.2", and
/// "scalar", which has one lane.
std::vector<std::string> availableInstructionSets();

/// The kernels for the fastest of them, or for the one that the environment variable RAYSTAGE_CPU names.
const kernel::KernelModule& loadCpuKernels();

} // namespace raystage
