#pragma once

#include "plugins/host/manifest.h"
#include "plugins/host/protocol.h"
#include "scenegraph/schema/error.h"

#include <sys/types.h>

#include <algorithm>
#include <chrono>
#include <stop_token>

namespace raystage {

/// A running raystage-plugin. Its calls throw Cancelled after a stop, or an Error that says how the process ended.
/// The process dies with the thread that started it, so keep this object on that thread.
class PluginProcess {
public:
    /// With no `file` it only loads the library. Kinds that take no file are given an empty one.
    PluginProcess(const Plugin& plugin, const std::optional<std::filesystem::path>& file, std::stop_token stop);
    PluginProcess(const PluginProcess&) = delete;
    PluginProcess& operator=(const PluginProcess&) = delete;
    ~PluginProcess();

    void giveUpAfter(std::chrono::milliseconds patience) { deadline_ = std::chrono::steady_clock::now() + patience; }

    Message nextMessage() {
        std::uint32_t kind = 0;
        read(&kind, sizeof(kind));
        if (kind < fmt::underlying(Message::Mesh) || kind > fmt::underlying(Message::Done))
            refuseNonsense();
        return static_cast<Message>(kind);
    }

    /// The next part of a message, as a string or a vector.
    template <class Container = std::string>
    Container nextPart() {
        constexpr std::size_t itemSize = sizeof(typename Container::value_type), step = 1 << 18;
        std::uint64_t size = 0;
        read(&size, sizeof(size));
        if (size % itemSize != 0)
            refuseNonsense();
        // Memory is touched only as data arrives, so a false size costs nothing. A Mesh wants room for one more.
        const std::size_t count = size / itemSize;
        Container items;
        items.reserve(count + 1);
        for (std::size_t done = 0; done < count; done = items.size()) {
            items.resize(std::min(count, done + step));
            read(items.data() + done, (items.size() - done) * itemSize);
        }
        return items;
    }

    /// Sends a string, an array or a vector as the next part of an answer.
    void answer(const auto& items) {
        const std::string_view bytes = bytesOf(items.data(), items.size());
        const std::uint64_t size = bytes.size();
        write(bytesOf(&size, 1));
        write(bytes);
    }

    [[noreturn]] void refuseNonsense() const {
        throw Error("the {} sent something that cannot be understood", nameOf(kind_));
    }

private:
    void read(void* buffer, std::size_t size);
    void write(std::string_view bytes);
    void waitFor(int descriptor, short event) const;
    [[noreturn]] void explainEnd();
    void checkStop() const;

    PluginKind kind_;
    std::stop_token stop_;
    std::chrono::steady_clock::time_point deadline_ = std::chrono::steady_clock::time_point::max();
    pid_t process_ = 0; ///< 0 once it has been waited for
    int pipe_ = -1, answers_ = -1;
};

} // namespace raystage
