#pragma once

#include "render/cpu/accelerator.h"
#include "render/cuda/device.h"
#include "render/engine/backend.h"

namespace raystage {

/// This and any call of the back end may throw a cuda::DeviceFailure, after which it is of no more use.
std::unique_ptr<Backend> newGpuBackend(const cuda::Driver& driver, Accelerator::Use use);

} // namespace raystage
