#include "plugins/bridge/connection.h"

#include "scenegraph/schema/error.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/eventfd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>

namespace raystage::bridge {
namespace {

constexpr std::size_t mostUnread = 100'000;
/// How long a client may take nothing before a closing connection gives up on it.
constexpr int patienceMilliseconds = 1000;

bool mayRetry() {
    return errno == EAGAIN || errno == EINTR;
}

} // namespace

Connection::Connection(Descriptor input, Descriptor output)
    : input_(std::move(input)), output_(std::move(output)), interruption_(eventfd(0, EFD_CLOEXEC)) {
    if (!input_ || !output_ || !interruption_ ||
        fcntl(output_.number(), F_SETFL, fcntl(output_.number(), F_GETFL) | O_NONBLOCK) != 0)
        throw Error("the connection cannot be set up: {}", std::strerror(errno));
    // With the usual 64 KiB, the two processes would take turns thousands of times for a mesh or a picture.
    for (const Descriptor* pipe : {&input_, &output_})
        fcntl(pipe->number(), F_SETPIPE_SZ, 1 << 20);
    writer_ = std::jthread(std::bind_front(&Connection::keepWriting, this));
}

Connection::~Connection() = default;

std::optional<Frame> Connection::receive() {
    if (const std::scoped_lock lock(mutex_); waiting_.size() >= mostUnread)
        throw Error("the client has left {} answers unread", mostUnread);
    return readFrame(std::bind_front(&Connection::readSome, this));
}

void Connection::interrupt() {
    eventfd_write(interruption_.number(), 1);
}

void Connection::send(Frame frame, std::string topic) {
    const std::scoped_lock lock(mutex_);
    if (!topic.empty())
        std::erase_if(waiting_, [&](const Waiting& old) { return old.topic == topic; });
    waiting_.emplace_back(std::move(frame), std::move(topic));
    wake_.notify_one();
}

std::size_t Connection::readSome(std::span<char> space) {
    while (true) {
        std::array<pollfd, 2> watched{{{input_.number(), POLLIN}, {interruption_.number(), POLLIN}}};
        if (poll(watched.data(), watched.size(), -1) <= 0)
            continue;
        if (watched[1].revents != 0)
            throw Cancelled();
        if (const ssize_t count = read(input_.number(), space.data(), space.size()); count >= 0)
            return count;
        if (errno == ECONNRESET) // the client closed its socket with answers unread
            return 0;
        if (!mayRetry())
            throw Error("the connection cannot be read: {}", std::strerror(errno));
    }
}

bool Connection::write(std::string_view bytes, const std::stop_token& closing) {
    while (!bytes.empty()) {
        pollfd watched{output_.number(), POLLOUT};
        if (poll(&watched, 1, patienceMilliseconds) == 0 && closing.stop_requested())
            return false;
        const ssize_t count = ::write(output_.number(), bytes.data(), bytes.size());
        if (count < 0 && !mayRetry())
            return false;
        bytes.remove_prefix(std::max<ssize_t>(count, 0));
    }
    return true;
}

void Connection::keepWriting(const std::stop_token& closing) {
    // A client that has gone then makes the write fail, rather than end the process.
    sigset_t brokenPipe;
    sigemptyset(&brokenPipe);
    sigaddset(&brokenPipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &brokenPipe, nullptr);

    bool isHeard = true;
    std::unique_lock lock(mutex_);
    while (wake_.wait(lock, closing, [&] { return !waiting_.empty(); })) {
        const Frame frame = std::move(waiting_.front().frame);
        waiting_.pop_front();
        lock.unlock();
        isHeard = isHeard && write(encodeStart(frame), closing) &&
                  std::ranges::all_of(frame.buffers, [&](const Buffer& part) { return write(part.bytes(), closing); });
        lock.lock();
    }
}

} // namespace raystage::bridge
