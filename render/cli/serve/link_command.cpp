#include "plugins/bridge/link_socket.h"
#include "render/cli/commands.h"
#include "render/cli/terminal.h"
#include "scenegraph/io/files.h"

#include <CLI/CLI.hpp>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <cstring>
#include <thread>

namespace raystage {
namespace fs = std::filesystem;
namespace {

struct LinkCall {
    std::string socket, file;
    bool onlyLooks = false;
};

/// The editor gets none of our streams, since a caller that reads them to their end would wait for it to close.
pid_t startEditor(const fs::path& socket, const std::string& file, const fs::path& log) {
    std::string program = fs::canonical("/proc/self/exe"), scene = file.empty() ? fs::path() : fs::absolute(file);
    const std::array<char*, 3> arguments{program.data(), scene.empty() ? nullptr : scene.data(), nullptr};
    setenv(bridge::linkVariable, socket.c_str(), 1);

    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_adddup2(&streams, STDOUT_FILENO, STDERR_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    pid_t editor = 0;
    const int failure = posix_spawn(&editor, program.c_str(), &streams, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&streams);
    if (failure != 0)
        throw Error("the editor cannot be started: {}", std::strerror(failure));
    return editor;
}

void startAndWait(const fs::path& socket, const std::string& file) {
    using namespace std::chrono_literals;
    const fs::path log = socket.string() + ".log";
    const pid_t editor = startEditor(socket, file, log);
    const auto deadline = std::chrono::steady_clock::now() + 5min; // it first opens the file, which may be large
    while (!bridge::connectTo(socket)) {
        if (waitpid(editor, nullptr, WNOHANG) != 0) {
            std::string said = fs::is_empty(log) ? "it gave no reason" : readFile(log);
            std::ranges::replace(said, '\n', ' ');
            throw Error("the editor closed before it could be linked: {}",
                        said.substr(0, said.find_last_not_of(' ') + 1));
        }
        if (std::chrono::steady_clock::now() > deadline)
            throw Error("{}: the editor has started, but does not listen here", socket.string());
        std::this_thread::sleep_for(20ms);
    }
}

/// Whatever would keep the editor from listening is said here, and at once.
void checkListenable(const fs::path& socket) {
    const bridge::LinkListener trial(socket);
}

void findEditor(const LinkCall& call) {
    const fs::path socket = call.socket.empty() ? bridge::defaultLinkSocket() : fs::absolute(call.socket);
    bridge::prepareLinkFolder(socket);
    if (!bridge::connectTo(socket)) {
        if (call.onlyLooks)
            throw Error("{}: no editor listens here", socket.string());
        checkListenable(socket);
        startAndWait(socket, call.file);
    }
    printResult(socket.string() + "\n");
}

} // namespace

void addLinkCommand(CLI::App& app) {
    const auto call = std::make_shared<LinkCall>();
    CLI::App& command = *app.add_subcommand("link", "Print the socket of an editor that accepts live links.");
    command.add_option("FILE", call->file, "A scene to open, if an editor has to be started.")->type_name("");
    command.add_option("--socket", call->socket, "Where the editor listens, in a folder that is closed to others.")
        ->type_name("PATH");
    command.add_flag("--no-start", call->onlyLooks, "Fail rather than start an editor.");
    command.callback([call] { findEditor(*call); });
}

} // namespace raystage
