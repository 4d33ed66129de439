#include "tests/cuda/strict_device.h"

#include "tests/cuda/strict_protocol.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <map>

namespace raystage::cuda {
namespace {

class StrictDevice final : public Device {
public:
    explicit StrictDevice(const StrictDriver& driver) : driver_(driver) {
        int ends[2];
        check(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0);
        socket_ = ends[0];
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
        std::string program = std::filesystem::canonical("/proc/self/exe").replace_filename("strict-device");
        char* const arguments[] = {program.data(), nullptr};
        const int failure = posix_spawn(&process_, program.c_str(), &actions, nullptr, arguments, environ);
        posix_spawn_file_actions_destroy(&actions);
        close(ends[1]);
        check(failure == 0);
    }
    StrictDevice(const StrictDevice&) = delete;
    StrictDevice& operator=(const StrictDevice&) = delete;
    ~StrictDevice() override {
        close(socket_);
        waitpid(process_, nullptr, 0);
    }

    std::byte* allocate(std::size_t bytes) override {
        if (bytes > driver_.memory - driver_.bytesHeld)
            throw DeviceFailure("the strict device is full");
        std::byte* start = nullptr;
        check(bytes > 0 && order({Order::Kind::Allocate, {}, nullptr, bytes}) &&
              receiveAll(socket_, static_cast<void*>(&start), sizeof start));
        driver_.bytesHeld += sizes_[start] = bytes;
        return start;
    }

    void release(std::byte* start) noexcept override {
        order({Order::Kind::Release, {}, start});
        driver_.bytesHeld -= sizes_.extract(start).mapped();
    }

    void upload(std::byte* to, std::span<const std::byte> bytes, std::span<const std::size_t> /*pointers*/) override {
        check(order({Order::Kind::Upload, {}, to, bytes.size()}) && sendAll(socket_, bytes.data(), bytes.size()));
        driver_.bytesUploaded += bytes.size();
    }

    void launch(Stage stage, const Launch& arguments, uint32_t threads) override {
        if (driver_.beforeLaunch)
            driver_.beforeLaunch(stage);
        ++driver_.launches;
        check(order({driver_.runsBackwards ? Order::Kind::LaunchBackwards : Order::Kind::Launch, stage, {}, threads}) &&
              sendAll(socket_, &arguments, sizeof arguments));
    }

    void download(std::span<std::byte> to, const std::byte* from) override {
        check(order({Order::Kind::Download, {}, const_cast<std::byte*>(from), to.size()}) &&
              receiveAll(socket_, to.data(), to.size()));
    }

    uint32_t residentThreads() const override { return driver_.residentThreads; }
    std::string description() const override { return "the strict device"; }

private:
    bool order(const Order& what) const { return sendAll(socket_, &what, sizeof what); }

    static void check(bool hasWorked) {
        if (!hasWorked)
            throw DeviceFailure("the strict device's process ended; is a pointer missing from scene_arrays.h?");
    }

    const StrictDriver& driver_;
    int socket_ = -1;
    pid_t process_ = 0;
    std::map<std::byte*, std::size_t> sizes_;
};

} // namespace

std::unique_ptr<Device> StrictDriver::open() const {
    return std::make_unique<StrictDevice>(*this);
}

} // namespace raystage::cuda
