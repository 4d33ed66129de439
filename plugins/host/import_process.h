#pragma once

#include "plugins/host/protocol.h"
#include "scenegraph/schema/error.h"

#include <sys/types.h>

#include <algorithm>
#include <stop_token>

namespace raystage {

/// A running raystage-import. Reads throw Cancelled after a stop, or an Error that says how the process ended.
/// The process dies with the thread that started it, so keep this object on that thread.
class ImportProcess {
public:
    ImportProcess(const std::filesystem::path& library, const std::filesystem::path& file, std::stop_token stop);
    ImportProcess(const ImportProcess&) = delete;
    ImportProcess& operator=(const ImportProcess&) = delete;
    ~ImportProcess();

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

private:
    void read(void* buffer, std::size_t size);
    [[noreturn]] static void refuseNonsense() { throw Error("the importer sent something that cannot be understood"); }
    [[noreturn]] void explainEnd();
    void checkStop() const;

    std::stop_token stop_;
    pid_t process_ = 0; ///< 0 once it has been waited for
    int pipe_ = -1;
};

} // namespace raystage
