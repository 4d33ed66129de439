#include "plugins/host/export.h"
#include "plugins/host/import_record.h"
#include "render/cli/commands.h"
#include "render/cli/import_options.h"
#include "render/cli/scene_options.h"
#include "render/cli/terminal.h"
#include "scenegraph/io/files.h"
#include "scenegraph/model/names.h"
#include "scenegraph/model/operations.h"
#include "scenegraph/model/reimport.h"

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

/// The model in a group that remembers it, as the editor would import it, and with the model's own settings.
Scene withSource(const ConvertCall& call, const Scene& model, const ImportReport& report) {
    const ModelRecord origin =
        withReport({linkTo(call.input), call.import.metresPerUnit, int(call.import.up), call.import.grounds}, report);
    const Scene empty;
    // A name of its own, so that `--set` does not reach both the group and a part.
    Edits edits = insertModel(empty, model, unusedName(model, textOfPath(origin.file.filename())), origin);
    for (const Entity* settings : {&model.render(), &model.world()})
        for (const auto& [property, value] : settings->givenValues())
            edits.emplace_back(Set{settings->id, property, value});
    if (const Id camera = model.render().get(keys::render::camera); camera != Id::None)
        edits.emplace_back(setTo(Id::Render, keys::render::camera, insertedId(empty, camera)));
    return applyEdits(empty, edits).scene;
}

void convert(const ConvertCall& call) {
    if (!isSceneFile(call.output) && std::ranges::count(exportExtensions(), extensionOf(call.output)) == 0)
        throw UsageError("{}: the name must end in one of {}, {}", call.output, sceneExtension,
                         fmt::join(exportExtensions(), ", "));
    if (!isSceneFile(call.output))
        refuseToReplaceInput(call.input, call.output);
    call.scene.check();
    checkWritable(call.output);
    const LoadedInput loaded = loadInput(call.input, call.import);
    printWarnings(call.input, loaded.warnings);
    const bool keepsSource = loaded.report && isSceneFile(call.output);
    const Scene scene =
        call.scene.appliedTo(keepsSource ? withSource(call, loaded.scene, *loaded.report) : loaded.scene, false);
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
