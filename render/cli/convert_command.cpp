#include "render/cli/commands.h"
#include "render/cli/import_options.h"
#include "render/cli/scene_options.h"
#include "render/cli/terminal.h"
#include "scenegraph/io/files.h"

#include <CLI/CLI.hpp>

namespace raystage {
namespace {

struct ConvertCall {
    std::string input, output;
    ImportOptions import;
    SceneOptions scene;
};

void convert(const ConvertCall& call) {
    if (!isSceneFile(call.output))
        throw UsageError("{}: this version converts only to {} scenes", call.output, sceneExtension);
    call.scene.check();
    checkWritable(call.output);
    const LoadedScene loaded = loadInput(call.input, call.import);
    printWarnings(call.input, loaded.warnings);
    saveScene(call.scene.appliedTo(loaded.scene, false), call.output);
}

} // namespace

void addConvertCommand(CLI::App& app) {
    const auto call = std::make_shared<ConvertCall>();
    CLI::App& command = *app.add_subcommand("convert", "Save a model or a scene as a .raystage scene.");
    command.add_option("INPUT", call->input, "A .raystage scene or a model.")->required()->type_name("");
    command.add_option("-o,--output", call->output, "The scene to write.")->required()->type_name("FILE");
    addImportOptions(command, call->import);
    call->scene.addTo(command);
    command.callback([call] { convert(*call); });
}

} // namespace raystage
