#include "render/cli/commands.h"
#include "render/cli/import_options.h"
#include "render/cli/terminal.h"
#include "scenegraph/io/files.h"
#include "scenegraph/io/pack.h"
#include "scenegraph/model/names.h"

#include <CLI/CLI.hpp>

namespace raystage {
namespace fs = std::filesystem;
namespace {

struct PackCall {
    std::string input, folder;
    ImportOptions import;
    bool isStrict = false;
};

/// The user named only the folder, so a scene that is in the way may be one that they have worked on. It is copied
/// first, and the copy stays if the scene changes.
Warnings packKeepingEarlier(const Scene& scene, const fs::path& file) {
    const auto named = [&](const std::string& stem) { return file.parent_path() / stem += sceneExtension; };
    const fs::path copy = named(firstFreeName(file.stem().string() + " (earlier)",
                                              [&](const std::string& stem) { return fs::exists(named(stem)); }));
    const std::string earlier = readFile(file);
    writeAtomically(copy, earlier);
    const auto dropsCopy = [&] { return readFile(file) == earlier && fs::remove(copy); };
    try {
        Warnings warnings = packScene(scene, file);
        if (!dropsCopy())
            warnings.push_back(fmt::format("the scene that was {} is now {}", file.string(), copy.string()));
        return warnings;
    } catch (const Error&) {
        dropsCopy();
        throw;
    }
}

void pack(const PackCall& call) {
    if (call.folder.empty())
        throw UsageError("--output: expected a folder");
    const LoadedInput loaded = loadInput(call.input, call.import);
    printWarnings(call.input, loaded.warnings);
    if (call.isStrict)
        concerning(call.input, [&] { refuseMissingFiles(loaded.scene, loaded); });
    const fs::path file = call.folder / fs::path(call.input).filename().replace_extension(sceneExtension);
    std::error_code absent;
    const bool isTaken = fs::is_regular_file(file, absent) && !fs::is_empty(file) && !fs::equivalent(file, call.input);
    printWarnings(call.input, isTaken ? packKeepingEarlier(loaded.scene, file) : packScene(loaded.scene, file));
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
