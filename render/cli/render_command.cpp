#include "render/cli/commands.h"
#include "render/cli/import_options.h"
#include "render/cli/scene_options.h"
#include "render/cli/terminal.h"
#include "render/image/export.h"

#include <CLI/CLI.hpp>
#include <tbb/global_control.h>
#include <tbb/info.h>

namespace raystage {
namespace {

struct RenderCall {
    std::string input, output, device = "auto";
    int threads = 0;
    ImportOptions import;
    SceneOptions scene;
};

void check(const RenderCall& call) {
    if (call.device == "cuda")
        throw UsageError("--device cuda: this version renders on the CPU only");
    if (!forOption("--output", [&] { return pictureFormatOf(call.output); }).hasPasses &&
        call.scene.gives(keys::render::passes))
        throw UsageError("--passes: {} cannot hold them; use an .exr file", call.output);
    call.scene.check();
    checkExportable(call.output, 1, 1);
}

Scene prepare(const RenderCall& call) {
    const LoadedScene loaded = [&] {
        const ProgressBar bar;
        bar.show("Reading");
        return loadInput(call.input, call.import);
    }();
    printWarnings(call.input, loaded.warnings);
    Scene scene = call.scene.appliedTo(loaded.scene, true);
    if (pictureFormatOf(call.output).hasPasses)
        return scene;
    return applyEdits(scene, {Set{Id::Render, &keys::render::passes}}).scene;
}

void render(const RenderCall& call) {
    check(call);
    const tbb::global_control threads(tbb::global_control::max_allowed_parallelism,
                                      call.threads > 0 ? call.threads : tbb::info::default_concurrency());
    const Scene scene = prepare(call);
    const Entity& settings = scene.render();
    const ExportOptions options{lookOf(settings, settings.get(keys::render::mode)),
                                settings.get(keys::render::bitDepth)};
    const ViewMapper isKnown(options.look);
    checkExportable(call.output, settings.get(keys::render::width), settings.get(keys::render::height));

    const RenderResult result = concerning(call.input, [&] {
        const ProgressBar bar;
        bar.show("Preparing");
        return renderScene(scene, {.progress = [&](const Progress& progress) { bar.show(progress); }});
    });
    printWarnings(call.input, result.warnings);
    exportPicture(result.picture, call.output, options);
    printResult(fmt::format("{}: {}x{}, {} samples in {:.2f} s\n", printable(call.output), result.picture.width,
                            result.picture.height, result.samples, result.seconds));
}

} // namespace

void addRenderCommand(CLI::App& app) {
    const auto call = std::make_shared<RenderCall>();
    CLI::App& command = *app.add_subcommand("render", "Render a scene or a model. A bare model is staged.");
    command.add_option("INPUT", call->input, "A .raystage scene or a model.")->required()->type_name("");
    command.add_option("-o,--output", call->output, "The picture: .png, .jpg, .tif, .webp, .exr or .hdr.")
        ->required()
        ->type_name("FILE");
    addImportOptions(command, call->import);
    call->scene.addTo(command);
    command.add_option("--threads", call->threads, "At most this many; 0 means one for each core.")
        ->type_name("N")
        ->check(CLI::Range(0, 65536).description(""));
    command.add_option("--device", call->device, "Where to render. This version has only the CPU.")
        ->type_name("auto|cpu")
        ->check(CLI::IsMember({"auto", "cpu", "cuda"}).description(""));
    command.callback([call] { render(*call); });
}

} // namespace raystage
