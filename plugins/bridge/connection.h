#pragma once

#include "plugins/bridge/descriptor.h"
#include "plugins/bridge/frame.h"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace raystage::bridge {

/// Carries frames over two pipes, or a socket and a copy of it. A thread of its own does the writing, so that no
/// sender waits for a client that is slow, or that is itself busy writing.
class Connection {
public:
    Connection(Descriptor input, Descriptor output);
    /// Writes what is left, unless the client has stopped taking it.
    ~Connection();

    /// As `readFrame`. It also throws once too many frames wait to be written, and throws Cancelled after `interrupt`.
    std::optional<Frame> receive();
    void interrupt();

    /// A frame with a topic takes the place of one on that topic that is still waiting.
    void send(Frame frame, std::string topic = {});

private:
    struct Waiting {
        Frame frame;
        std::string topic;
    };

    std::size_t readSome(std::span<char> space);
    bool write(std::string_view bytes, const std::stop_token& closing);
    void keepWriting(const std::stop_token& closing);

    Descriptor input_, output_, interruption_;
    std::mutex mutex_;
    std::condition_variable_any wake_;
    std::deque<Waiting> waiting_;
    std::jthread writer_;
};

} // namespace raystage::bridge
