#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>

// All that the GPU back end asks of CUDA, so that the host can stand in for it.
namespace raystage::cuda {

/// The device is missing, full or broken. The message is for the user.
class DeviceFailure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Memory that only the device can read. Each call but `release` may throw a DeviceFailure.
class Memory {
public:
    Memory() = default;
    Memory(const Memory&) = delete;
    Memory& operator=(const Memory&) = delete;
    virtual ~Memory() = default;

    /// The bytes hold no values yet. There is at least one.
    virtual std::byte* allocate(std::size_t bytes) = 0;
    virtual void release(std::byte* start) noexcept = 0;
    /// `pointers` gives the offsets of the device addresses among the bytes, for a memory that will be moved.
    virtual void upload(std::byte* to, std::span<const std::byte> bytes, std::span<const std::size_t> pointers) = 0;
};

enum class Stage : std::uint32_t;
struct Launch;

/// Does what it is given in order. One thread uses it at a time.
class Device : public Memory {
public:
    /// Runs a stage once for each index below `threads`, which is not 0. It may return before they end, and a later
    /// call then reports any failure.
    virtual void launch(Stage stage, const Launch& arguments, std::uint32_t threads) = 0;
    /// Waits for all that came before.
    virtual void download(std::span<std::byte> to, const std::byte* from) = 0;

    /// How many threads keep it busy.
    virtual std::uint32_t residentThreads() const = 0;
    virtual std::string description() const = 0;
};

/// Gives each render a device to use as its own.
class Driver {
public:
    /// Throws a DeviceFailure with the reason if there is none.
    virtual std::unique_ptr<Device> open() const = 0;

protected:
    ~Driver() = default;
};

} // namespace raystage::cuda

/// The entry point of the CUDA module.
extern "C" [[gnu::visibility("default")]] const raystage::cuda::Driver* raystage_cuda_driver();
