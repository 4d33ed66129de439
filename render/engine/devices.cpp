#include "render/engine/devices.h"

#include "render/cpu/instruction_sets.h"
#include "render/cuda/device.h"
#include "render/image/load_module.h"

#include <tbb/info.h>

namespace raystage {
namespace {

/// Loads the module only when a device is wanted.
class CudaModule final : public cuda::Driver {
public:
    std::unique_ptr<cuda::Device> open() const override {
        if (!std::filesystem::exists(moduleFolder() / "kernels-cuda.so"))
            throw cuda::DeviceFailure("this Raystage was built without nvcc, so it has no CUDA module");
        try {
            return loadModule<cuda::Driver>("kernels-cuda", "raystage_cuda_driver").open();
        } catch (const Error& error) {
            throw cuda::DeviceFailure(error.what());
        }
    }
};

} // namespace

const cuda::Driver* driverOf(std::string_view device) {
    static constexpr CudaModule module;
    return device == "cuda" ? &module : nullptr;
}

std::string describeDevice(std::string_view device) {
    const cuda::Driver* driver = driverOf(device);
    if (!driver)
        return fmt::format("{} threads, {}", tbb::info::default_concurrency(), availableInstructionSets().front());
    try {
        return driver->open()->description();
    } catch (const cuda::DeviceFailure& failure) {
        throw Error("{}", failure.what());
    }
}

} // namespace raystage
