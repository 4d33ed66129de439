#include "render/cli/commands.h"
#include "render/cli/terminal.h"
#include "render/engine/devices.h"

#include <CLI/CLI.hpp>

namespace raystage {
namespace {

void listDevices() {
    printResult(fmt::format("cpu: {}\n", describeDevice("cpu")));
    try {
        printResult(fmt::format("cuda: {} (untested on hardware)\n", describeDevice("cuda")));
    } catch (const Error& reason) {
        printResult(fmt::format("cuda: not available: {}\n", reason.what()));
    }
    printResult("auto: chooses cpu\n");
}

} // namespace

void addDevicesCommand(CLI::App& app) {
    app.add_subcommand("devices", "List what can render, and say why a GPU cannot.")->callback(listDevices);
}

} // namespace raystage
