#include "render/cli/commands.h"
#include "render/cli/import_options.h"
#include "render/cli/terminal.h"
#include "scenegraph/io/pack.h"

#include <CLI/CLI.hpp>

namespace raystage {
namespace {

struct PackCall {
    std::string input, folder;
    ImportOptions import;
    bool isStrict = false;
};

void pack(const PackCall& call) {
    if (call.folder.empty())
        throw UsageError("--output: expected a folder");
    const LoadedInput loaded = loadInput(call.input, call.import);
    printWarnings(call.input, loaded.warnings);
    if (call.isStrict)
        concerning(call.input, [&] { refuseMissingFiles(loaded.scene, loaded); });
    const auto file = call.folder / std::filesystem::path(call.input).filename().replace_extension(sceneExtension);
    printWarnings(call.input, packScene(loaded.scene, file));
    printResult(printable(file.string()) + "\n");
}

} // namespace

void addPackCommand(CLI::App& app) {
    const auto call = std::make_shared<PackCall>();
    CLI::App& command = *app.add_subcommand("pack", "Gather a scene and every file that it needs into one folder.");
    command.add_option("INPUT", call->input, "A .raystage scene or a model.")->required()->type_name("");
    command.add_option("-o,--output", call->folder, "The folder, which is made if need be.")
        ->required()
        ->type_name("FOLDER");
    addImportOptions(command, call->import);
    command.add_flag("--strict", call->isStrict, "Fail rather than pack without a texture or another file.");
    command.callback([call] { pack(*call); });
}

} // namespace raystage
