// The only file that calls CUDA. It uses the first card, which CUDA_VISIBLE_DEVICES chooses.

#include "render/cuda/device.h"
#include "render/cuda/stages.h"

#include <cuda_runtime.h>

#include <utility>

namespace raystage::cuda {
namespace {

constexpr uint32_t threadsPerBlock = 128;

/// A grid constant can be passed on by reference without being copied for each thread.
template <Stage Which>
__global__ void __launch_bounds__(threadsPerBlock) runStage(const __grid_constant__ Launch launch, uint32_t threads) {
    if (const uint32_t thread = blockIdx.x * threadsPerBlock + threadIdx.x; thread < threads)
        runThread<Which>(launch, thread);
}

template <std::size_t... Index>
const void* kernelOf(Stage stage, std::index_sequence<Index...>) {
    const void* kernels[] = {reinterpret_cast<const void*>(&runStage<Stage(Index)>)...};
    return kernels[std::size_t(stage)];
}

const void* kernelOf(Stage stage) {
    return kernelOf(stage, std::make_index_sequence<std::size_t(Stage::Count)>());
}

void check(cudaError_t result) {
    if (result == cudaErrorMemoryAllocation)
        throw DeviceFailure("the graphics card has too little free memory");
    if (result != cudaSuccess)
        throw DeviceFailure(std::string("CUDA reports: ") + cudaGetErrorString(result));
}

std::string versionOf(int major, int minor) {
    return std::to_string(major) + "." + std::to_string(minor);
}

cudaDeviceProp findCard() {
    int driver = 0, cards = 0;
    const cudaError_t counted = cudaGetDeviceCount(&cards);
    cudaDriverGetVersion(&driver);
    if (counted != cudaSuccess && driver == 0)
        throw DeviceFailure("no NVIDIA driver was found");
    if (counted == cudaErrorInsufficientDriver)
        throw DeviceFailure("the NVIDIA driver supports CUDA " + versionOf(driver / 1000, driver % 1000 / 10) +
                            ", and this build needs " + versionOf(CUDART_VERSION / 1000, CUDART_VERSION % 1000 / 10));
    if (counted == cudaErrorNoDevice)
        throw DeviceFailure("the NVIDIA driver finds no graphics card");
    check(counted);

    cudaDeviceProp card;
    check(cudaGetDeviceProperties(&card, 0));
    if (10 * card.major + card.minor < 75)
        throw DeviceFailure(std::string(card.name) + " has compute capability " + versionOf(card.major, card.minor) +
                            ", and 7.5 (Turing) or more is needed");
    return card;
}

class CudaDevice final : public Device {
public:
    CudaDevice() : card_(findCard()) {
        // This loads a kernel, so that a driver that cannot says so now.
        cudaFuncAttributes attributes;
        check(cudaFuncGetAttributes(&attributes, kernelOf(Stage::Clear)));
        check(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking));
    }
    ~CudaDevice() override { cudaStreamDestroy(stream_); }

    std::byte* allocate(std::size_t bytes) override {
        void* start = nullptr;
        check(cudaMalloc(&start, bytes));
        return static_cast<std::byte*>(start);
    }

    void release(std::byte* start) noexcept override {
        cudaStreamSynchronize(stream_);
        cudaFree(start);
    }

    void upload(std::byte* to, std::span<const std::byte> bytes, std::span<const std::size_t>) override {
        copy(to, bytes.data(), bytes.size(), cudaMemcpyHostToDevice);
    }

    void download(std::span<std::byte> to, const std::byte* from) override {
        copy(to.data(), from, to.size(), cudaMemcpyDeviceToHost);
    }

    void launch(Stage stage, const Launch& arguments, uint32_t threads) override {
        void* parameters[] = {const_cast<Launch*>(&arguments), &threads};
        const dim3 blocks((threads + threadsPerBlock - 1) / threadsPerBlock);
        check(cudaLaunchKernel(kernelOf(stage), blocks, dim3(threadsPerBlock), parameters, 0, stream_));
    }

    uint32_t residentThreads() const override { return card_.multiProcessorCount * card_.maxThreadsPerMultiProcessor; }

    std::string description() const override {
        return std::string(card_.name) + ", " + std::to_string(card_.totalGlobalMem >> 20) +
               " MiB, compute capability " + versionOf(card_.major, card_.minor);
    }

private:
    void copy(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind) {
        check(cudaMemcpyAsync(to, from, bytes, kind, stream_));
        check(cudaStreamSynchronize(stream_));
    }

    cudaDeviceProp card_;
    cudaStream_t stream_ = nullptr;
};

struct CudaDriver final : Driver {
    std::unique_ptr<Device> open() const override { return std::make_unique<CudaDevice>(); }
};

} // namespace
} // namespace raystage::cuda

const raystage::cuda::Driver* raystage_cuda_driver() {
    static const raystage::cuda::CudaDriver driver;
    return &driver;
}
