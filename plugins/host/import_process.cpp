#include "plugins/host/import_process.h"

#include "scenegraph/io/files.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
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
int spawn(pid_t& process, std::vector<std::string> arguments, int messagePipe) {
    std::vector<char*> pointers(arguments.size() + 1);
    std::ranges::transform(arguments, pointers.begin(), [](std::string& argument) { return argument.data(); });
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, messagePipe, messageDescriptor);
    for (const int standard : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        posix_spawn_file_actions_addopen(&actions, standard, "/dev/null", O_RDWR, 0);
    // In a group of its own, Ctrl-C reaches only the parent, which then cancels instead of reporting a crash.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const int failure = posix_spawn(&process, pointers[0], &actions, &attributes, pointers.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

} // namespace

ImportProcess::ImportProcess(const fs::path& library, const fs::path& file, std::stop_token stop)
    : stop_(std::move(stop)) {
    checkStop();
    const fs::path program = moduleFolder() / "raystage-import";
    const std::vector<std::string> arguments{program, std::to_string(getpid()), library, fs::absolute(file)};
    int ends[2] = {-1, -1};
    const int failure = pipe2(ends, O_CLOEXEC) != 0 ? errno : spawn(process_, arguments, ends[1]);
    close(ends[1]);
    if (failure != 0) {
        close(ends[0]);
        throw Error("{} cannot be started: {}", program.string(), std::generic_category().message(failure));
    }
    pipe_ = ends[0];
    fcntl(pipe_, F_SETPIPE_SZ, 1 << 20); // fewer switches between the processes
}

ImportProcess::~ImportProcess() {
    close(pipe_);
    if (process_ == 0)
        return;
    kill(-process_, SIGKILL);
    while (waitpid(process_, nullptr, 0) < 0 && errno == EINTR) {
    }
}

void ImportProcess::checkStop() const {
    if (stop_.stop_requested())
        throw Cancelled();
}

void ImportProcess::read(void* buffer, std::size_t size) {
    for (std::size_t done = 0; done < size;) {
        checkStop();
        pollfd waiting{pipe_, POLLIN, 0};
        if (poll(&waiting, 1, millisecondsBetweenStopChecks) <= 0)
            continue;
        const ssize_t count = ::read(pipe_, static_cast<char*>(buffer) + done, size - done);
        if (count > 0)
            done += count;
        else if (count == 0 || errno != EINTR)
            explainEnd();
    }
}

void ImportProcess::explainEnd() {
    int status = 0;
    while (waitpid(process_, &status, WNOHANG) == 0) {
        checkStop();
        poll(nullptr, 0, millisecondsBetweenStopChecks);
    }
    process_ = 0;
    if (!WIFSIGNALED(status))
        throw Error("the importer quit before it had finished (exit status {})", WEXITSTATUS(status));
    if (WTERMSIG(status) == SIGKILL)
        throw Error("the importer was killed, most likely because there is not enough memory");
    throw Error("the importer crashed ({}); the file may be damaged", strsignal(WTERMSIG(status)));
}

} // namespace raystage
