#include "plugins/host/export.h"
#include "render/cli/commands.h"
#include "render/cli/import_options.h"
#include "render/cli/scene_options.h"
#include "render/cli/terminal.h"
#include "scenegraph/io/files.h"

#include <CLI/CLI.hpp>
#include <fmt/ranges.h>

#include <algorithm>

namespace raystage {
namespace {

struct ConvertCall {
    std::string input, output;
    ImportOptions import;
    SceneOptions scene;
};

void convert(const ConvertCall& call) {
    if (!isSceneFile(call.output) && std::ranges::count(exportExtensions(), extensionOf(call.output)) == 0)
        throw UsageError("{}: the name must end in one of {}, {}", call.output, sceneExtension,
                         fmt::join(exportExtensions(), ", "));
    call.scene.check();
    checkWritable(call.output);
    const LoadedScene loaded = loadInput(call.input, call.import);
    printWarnings(call.input, loaded.warnings);
    const Scene scene = call.scene.appliedTo(loaded.scene, false);
    if (isSceneFile(call.output))
        saveScene(scene, call.output);
    else
        printWarnings(call.output, exportModel(scene, call.output));
}

} // namespace

void addConvertCommand(CLI::App& app) {
    const auto call = std::make_shared<ConvertCall>();
    CLI::App& command =
        *app.add_subcommand("convert", "Save a model or a scene as a .raystage scene, a GLB or an OBJ.");
    command.add_option("INPUT", call->input, "A .raystage scene or a model.")->required()->type_name("");
    command.add_option("-o,--output", call->output, "The file to write: .raystage, .glb or .obj.")
        ->required()
        ->type_name("FILE");
    addImportOptions(command, call->import);
    call->scene.addTo(command);
    command.callback([call] { convert(*call); });
}

} // namespace raystage
