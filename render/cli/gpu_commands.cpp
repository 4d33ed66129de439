#include "render/cli/commands.h"
#include "render/cli/import_options.h"
#include "render/cli/scene_options.h"
#include "render/cli/terminal.h"
#include "render/engine/devices.h"
#include "render/engine/gpu_dump.h"
#include "scenegraph/io/files.h"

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

struct DumpCall {
    std::string input, output;
    ImportOptions import;
    SceneOptions scene;
};

void dump(const DumpCall& call) {
    refuseToReplaceInput(call.input, call.output);
    call.scene.check();
    checkWritable(call.output);
    const LoadedScene loaded = loadInput(call.input, call.import);
    printWarnings(call.input, loaded.warnings);
    const Scene scene = call.scene.appliedTo(loaded.scene, true);
    Warnings warnings;
    writeAtomically(call.output, concerning(call.input, [&] { return dumpForGpu(scene, warnings); }));
    printWarnings(call.input, warnings);
}

} // namespace

void addGpuCommands(CLI::App& app) {
    app.add_subcommand("devices", "List what can render, and say why a GPU cannot.")->callback(listDevices);

    const auto call = std::make_shared<DumpCall>();
    CLI::App& command =
        *app.add_subcommand("gpu-dump", "Write a compiled scene and its CPU picture, for raystage-gpu-check.");
    command.add_option("INPUT", call->input, "A .raystage scene or a model.")->required()->type_name("");
    command.add_option("-o,--output", call->output, "The file to write.")->required()->type_name("FILE");
    addImportOptions(command, call->import);
    call->scene.addTo(command);
    command.callback([call] { dump(*call); });
}

} // namespace raystage
