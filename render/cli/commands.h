#pragma once

#include "scenegraph/io/scene_file.h"

namespace CLI {
class App;
}

namespace raystage {

/// A mistake in the command line itself, which exits with 2 rather than 1.
class UsageError : public Error {
public:
    using Error::Error;
};

/// Runs a step that interprets an option, and blames any failure on that option.
template <class Step>
auto forOption(std::string_view option, Step&& step) {
    try {
        return step();
    } catch (const Error& error) {
        throw UsageError("{}: {}", option, error.what());
    }
}

/// For an output that would not hold all that the input does.
inline void refuseToReplaceInput(const std::filesystem::path& input, const std::filesystem::path& output) {
    if (std::error_code absent; std::filesystem::equivalent(input, output, absent))
        throw UsageError("--output: {} is the input, so it is not replaced; choose another name", output.string());
}

// Each adds a subcommand whose callback does the job.
void addRenderCommand(CLI::App& app);
void addInfoCommand(CLI::App& app);
void addGpuCommands(CLI::App& app);
void addConvertCommand(CLI::App& app);
void addPackCommand(CLI::App& app);
void addMergeCommand(CLI::App& app);
void addSubmitCommand(CLI::App& app);
void addTaskCommand(CLI::App& app);
void addServeCommand(CLI::App& app);
void addLinkCommand(CLI::App& app);
void addApplyCommand(CLI::App& app);
void addPluginCommands(CLI::App& app);

} // namespace raystage
