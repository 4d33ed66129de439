#include "plugins/host/plugin_process.h"

#include "scenegraph/io/files.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <system_error>

namespace raystage {
namespace fs = std::filesystem;
namespace {

constexpr int millisecondsBetweenStopChecks = 10;

/// Returns 0 or an error number.
int spawn(pid_t& process, std::vector<std::string> arguments, int messagePipe, int answerSocket) {
    std::vector<char*> pointers(arguments.size() + 1);
    std::ranges::transform(arguments, pointers.begin(), [](std::string& argument) { return argument.data(); });
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    // Out of the way of both places, whichever descriptors happened to be free.
    const int answers = fcntl(answerSocket, F_DUPFD_CLOEXEC, answerDescriptor + 1);
    posix_spawn_file_actions_adddup2(&actions, messagePipe, messageDescriptor);
    posix_spawn_file_actions_adddup2(&actions, answers, answerDescriptor);
    for (const int standard : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        posix_spawn_file_actions_addopen(&actions, standard, "/dev/null", O_RDWR, 0);
    // In a group of its own, Ctrl-C reaches only the parent, which then cancels instead of reporting a crash.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const int failure = posix_spawn(&process, pointers[0], &actions, &attributes, pointers.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    close(answers);
    return failure;
}

} // namespace

PluginProcess::PluginProcess(const Plugin& plugin, const std::optional<fs::path>& file, std::stop_token stop)
    : kind_(plugin.kind), stop_(std::move(stop)) {
    checkStop();
    const fs::path program = moduleFolder() / "raystage-plugin";
    std::vector<std::string> arguments{program, std::to_string(getpid()), plugin.library,
                                       entryPoints.at(std::size_t(kind_)), plugin.id};
    if (file)
        arguments.push_back(*file);
    // Answers go by a socket, which can be written without a SIGPIPE after the child has died.
    int messages[2] = {-1, -1}, answers[2] = {-1, -1};
    const bool areOpen =
        pipe2(messages, O_CLOEXEC) == 0 && socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, answers) == 0;
    const int failure = areOpen ? spawn(process_, arguments, messages[1], answers[1]) : errno;
    close(messages[1]);
    close(answers[1]);
    if (failure != 0) {
        close(messages[0]);
        close(answers[0]);
        throw Error("{} cannot be started: {}", program.string(), std::generic_category().message(failure));
    }
    pipe_ = messages[0];
    answers_ = answers[0];
    fcntl(pipe_, F_SETPIPE_SZ, 1 << 20); // fewer switches between the processes
}

PluginProcess::~PluginProcess() {
    close(pipe_);
    close(answers_);
    if (process_ == 0)
        return;
    kill(-process_, SIGKILL);
    while (waitpid(process_, nullptr, 0) < 0 && errno == EINTR) {
    }
}

void PluginProcess::checkStop() const {
    if (stop_.stop_requested())
        throw Cancelled();
    if (std::chrono::steady_clock::now() > deadline_)
        throw Error("the {} does not respond", nameOf(kind_));
}

void PluginProcess::waitFor(int descriptor, short event) const {
    pollfd waiting{descriptor, event, 0};
    checkStop();
    while (poll(&waiting, 1, millisecondsBetweenStopChecks) <= 0)
        checkStop();
}

void PluginProcess::write(std::string_view bytes) {
    while (!bytes.empty()) {
        waitFor(answers_, POLLOUT);
        const ssize_t count = send(answers_, bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
        if (count >= 0)
            bytes.remove_prefix(count);
        else if (errno != EINTR && errno != EAGAIN)
            explainEnd();
    }
}

void PluginProcess::read(void* buffer, std::size_t size) {
    for (std::size_t done = 0; done < size;) {
        waitFor(pipe_, POLLIN);
        const ssize_t count = ::read(pipe_, static_cast<char*>(buffer) + done, size - done);
        if (count > 0)
            done += count;
        else if (count == 0 || errno != EINTR)
            explainEnd();
    }
}

void PluginProcess::explainEnd() {
    int status = 0;
    while (waitpid(process_, &status, WNOHANG) == 0) {
        checkStop();
        poll(nullptr, 0, millisecondsBetweenStopChecks);
    }
    kill(-process_, SIGKILL); // whatever it started
    process_ = 0;
    if (!WIFSIGNALED(status))
        throw Error("the {} quit before it had finished (exit status {})", nameOf(kind_), WEXITSTATUS(status));
    if (WTERMSIG(status) == SIGKILL)
        throw Error("the {} was killed, most likely because there is not enough memory", nameOf(kind_));
    throw Error("the {} crashed ({})", nameOf(kind_), strsignal(WTERMSIG(status)));
}

} // namespace raystage
