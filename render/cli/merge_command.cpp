#include "render/cli/commands.h"
#include "render/cli/production.h"
#include "render/cli/scene_options.h"
#include "render/engine/pieces/piece_file.h"
#include "render/image/export.h"
#include "scenegraph/queue/file_names.h"

#include <CLI/CLI.hpp>

namespace raystage {
namespace fs = std::filesystem;
namespace {

struct MergeCall {
    std::vector<std::string> inputs;
    std::string output;
    SceneOptions finishing;
    int threads = 0;
    bool skipsExisting = false;
};

/// A folder stands for the pieces in it, since a farm's manager may have no shell to expand a pattern.
std::vector<fs::path> piecesAmong(const std::vector<std::string>& inputs) {
    std::vector<fs::path> files;
    for (const std::string& input : inputs) {
        if (std::error_code unknown; !fs::is_directory(input, unknown)) {
            files.emplace_back(input);
            continue;
        }
        concerning(input, [&] {
            std::set<fs::path> inside(fs::directory_iterator{input}, fs::directory_iterator{});
            std::erase_if(inside, std::not_fn(isPieceFile));
            if (inside.empty())
                throw Error("the folder holds no {} file", pieceExtension);
            files.insert(files.end(), inside.begin(), inside.end());
        });
    }
    return files;
}

void merge(const MergeCall& call) {
    forOption("--output", [&] { return pictureFormatOf(call.output); });
    if (hasNameFields(call.output))
        throw UsageError("--output: pieces make one picture, so its name cannot hold a field in braces");
    call.finishing.check();
    Production production(call.output, call.threads);
    if (call.skipsExisting && isPictureThere(call.output))
        return production.progress().skipped(call.output);
    const Merge pieces(piecesAmong(call.inputs));
    forOption("--output", [&] { pieces.images().refuseToReplace(call.output); });
    production.makeMerged(pieces, call.finishing.appliedTo(pieces.scene(), false), call.output);
}

} // namespace

void addMergeCommand(CLI::App& app) {
    const auto call = std::make_shared<MergeCall>();
    CLI::App& command = *app.add_subcommand("merge", "Join the pieces of a picture, and denoise it.");
    command.add_option("PIECE", call->inputs, "The .piece files that render wrote, or a folder of them.")
        ->required()
        ->type_name("")
        ->take_all();
    command.add_option("-o,--output", call->output, "The picture: .png, .jpg, .tif, .webp, .exr or .hdr.")
        ->required()
        ->type_name("FILE");
    call->finishing.addFinishingTo(command);
    command.add_flag("--skip-existing", call->skipsExisting, "Do nothing if the picture is there already.");
    addThreadsOption(command, call->threads);
    addProgressOption(command);
    command.callback([call] { merge(*call); });
}

} // namespace raystage
