#include "plugins/host/pixels.h"
#include "render/cli/commands.h"
#include "render/cli/terminal.h"
#include "render/image/texels.h"
#include "scenegraph/io/files.h"

#include <CLI/CLI.hpp>
#include <fmt/ranges.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

namespace raystage {
namespace {

constexpr int failedJob = 1, wrongCall = 2;

/// "render, info and pack".
std::string commandsOf(const CLI::App& app) {
    std::vector<std::string> names;
    for (const CLI::App* command : app.get_subcommands({}))
        names.push_back(command->get_name());
    return fmt::format("{} and {}", fmt::join(names.begin(), names.end() - 1, ", "), names.back());
}

/// The editor is a program of its own, so that the other commands need no display and no widgets.
[[noreturn]] void becomeEditor(std::vector<std::string> files, const std::string& commands) {
    for (const std::string& file : files) {
        if (file.find_first_of("./") == std::string::npos && !std::filesystem::exists(file))
            throw UsageError("{}: there is no such command or file; the commands are {}", file, commands);
        checkReadable(file);
    }
    if (!std::getenv("DISPLAY") && !std::getenv("WAYLAND_DISPLAY") && !std::getenv("QT_QPA_PLATFORM"))
        throw Error("the editor needs a display, and there is none; {} work without one", commands);

    std::string editor = std::filesystem::canonical("/proc/self/exe").replace_filename("raystage-editor");
    std::vector<char*> arguments{editor.data()};
    for (std::string& file : files) {
        file = std::filesystem::absolute(file); // so that no name is taken for an option
        arguments.push_back(file.data());
    }
    arguments.push_back(nullptr);
    execv(editor.c_str(), arguments.data());
    throw Error("{}: cannot be started: {}", editor, std::strerror(errno));
}

int run(int argc, char** argv) {
    CLI::App app("Stage and ray trace 3D models. With no command, opens the editor.", "raystage");
    app.set_version_flag("--version", "Raystage " RAYSTAGE_VERSION);
    app.option_defaults()->take_last();
    std::vector<std::string> files;
    app.add_option("FILE", files, "Scenes or models to open in the editor.")->type_name("")->take_all();
    app.require_subcommand(0, 1);
    addRenderCommand(app);
    addInfoCommand(app);
    addConvertCommand(app);
    addPackCommand(app);
    addMergeCommand(app);
    addSubmitCommand(app);
    addTaskCommand(app);
    addGpuCommands(app);
    addServeCommand(app);
    addLinkCommand(app);
    addPluginCommands(app);
    addApplyCommand(app);
    for (CLI::App* command : app.get_subcommands({}))
        command->subcommand_fallthrough(false)->excludes(app.get_option("FILE"));
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::ParseError& error) {
        if (app.get_subcommands().empty() && app.count("FILE") > 0)
            throw UsageError("{}: options need a command before them; the commands are {}", argv[1], commandsOf(app));
        throw UsageError("{}; see --help", error.what());
    }
    if (app.get_subcommands().empty())
        becomeEditor(files, commandsOf(app));
    return 0;
}

} // namespace
} // namespace raystage

int main(int argc, char** argv) {
    using namespace raystage;
    std::signal(SIGXFSZ, SIG_IGN); // a limit on file size then gives a message like any other full disk
    useImageDecoder(loadTexels);
    try {
        return run(argc, argv);
    } catch (const std::exception& failure) {
        printError(failure.what());
        return dynamic_cast<const UsageError*>(&failure) ? wrongCall : failedJob;
    }
}
