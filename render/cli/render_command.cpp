#include "render/cli/commands.h"
#include "render/cli/import_options.h"
#include "render/cli/job_options.h"
#include "render/cli/plugins/image_filters.h"
#include "render/cli/scene_options.h"
#include "render/cli/terminal.h"
#include "render/engine/devices.h"
#include "render/image/export.h"
#include "scenegraph/queue/file_names.h"

#include <CLI/CLI.hpp>
#include <tbb/global_control.h>
#include <tbb/info.h>

namespace raystage {
namespace fs = std::filesystem;
namespace {

struct RenderCall {
    std::string input, device = "auto";
    int threads = 0;
    bool isDryRun = false, skipsExisting = false;
    ImportOptions import;
    SceneOptions scene;
    JobOptions jobs;
};

void checkPasses(const RenderCall& call, const fs::path& file, const PictureFormat& format) {
    if (!format.hasPasses && call.scene.gives(keys::render::passes))
        throw UsageError("--passes: {} cannot hold them; use an .exr file", file.string());
}

void check(const RenderCall& call) {
    call.jobs.check();
    const std::string name = call.jobs.givenName();
    if (!name.empty())
        checkPasses(call, name, forOption("--output", [&] { return pictureFormatOf(name); }));
    call.scene.check();
    if (!name.empty() && !hasNameFields(name) && !call.isDryRun)
        checkExportable(name, 1, 1);
    if (!call.isDryRun)
        concerning("--device " + call.device, [&] { return describeDevice(call.device); });
}

Scene prepare(const RenderCall& call) {
    const LoadedScene loaded = [&] {
        const ProgressBar bar;
        bar.show("Reading");
        return loadInput(call.input, call.import);
    }();
    printWarnings(call.input, loaded.warnings);
    return call.scene.appliedTo(loaded.scene, true, call.jobs.rendersVariants(loaded.scene));
}

/// `reported` holds the warnings of earlier pictures, which are not repeated.
void renderTo(const fs::path& file, const Scene& scene, const RenderCall& call, std::set<std::string>& reported) {
    const Entity& settings = scene.render();
    const ExportOptions options{lookOf(settings, settings.get(keys::render::mode)),
                                settings.get(keys::render::bitDepth)};
    const ViewMapper isKnown(options.look);
    checkExportable(file, settings.get(keys::render::width), settings.get(keys::render::height));

    RenderResult result = concerning(call.input, [&] {
        const ProgressBar bar;
        bar.show("Preparing");
        return renderScene(scene, {.progress = [&](const Progress& progress) { bar.show(progress); }}, {}, {},
                           driverOf(call.device));
    });
    std::erase_if(result.warnings, [&](const std::string& warning) { return !reported.insert(warning).second; });
    printWarnings(call.input, result.warnings);
    result.picture = concerning(call.input, [&] { return applyImageFilters(std::move(result.picture), scene); });
    exportPicture(result.picture, file, options);
    printResult(fmt::format("{}: {}x{}, {} samples in {:.2f} s\n", printable(file.native()), result.picture.width,
                            result.picture.height, result.samples, result.seconds));
}

void render(const RenderCall& call) {
    check(call);
    const tbb::global_control threads(tbb::global_control::max_allowed_parallelism,
                                      call.threads > 0 ? call.threads : tbb::info::default_concurrency());
    PlannedJobs plan = call.jobs.plan(prepare(call), call.input, call.scene.choosesCamera());
    const fs::path& first = plan.jobs.front().file;
    const PictureFormat format = concerning(call.input, [&] { return pictureFormatOf(first); });
    checkPasses(call, first, format);
    if (!format.hasPasses)
        plan.scene = applyEdits(plan.scene, {Set{Id::Render, &keys::render::passes}}).scene;

    concerning(call.input, [&] { checkImageFilters(plan.scene); });

    const auto overrule = std::bind_front(&SceneOptions::reappliedTo, &call.scene);
    std::set<std::string> reported;
    for (const RenderJob& job : plan.jobs) {
        const fs::path file = plan.folder.value_or("") / job.file;
        if (std::error_code unknown; call.skipsExisting && fs::exists(file, unknown))
            continue;
        if (call.isDryRun)
            printResult(printable(file.native()) + "\n");
        else
            renderTo(plan.folder ? makeWayFor(*plan.folder, job.file) : file, sceneOfJob(plan.scene, job, overrule),
                     call, reported);
    }
}

} // namespace

void addRenderCommand(CLI::App& app) {
    const auto call = std::make_shared<RenderCall>();
    CLI::App& command = *app.add_subcommand("render", "Render a scene or a model. A bare model is staged.");
    command.add_option("INPUT", call->input, "A .raystage scene or a model.")->required()->type_name("");
    addImportOptions(command, call->import);
    call->scene.addTo(command);
    call->jobs.addTo(command);
    command.add_flag("--skip-existing", call->skipsExisting, "Leave out the pictures whose files are there already.");
    command.add_flag("--dry-run", call->isDryRun, "List the files, and render nothing.");
    command.add_option("--threads", call->threads, "At most this many; 0 means one for each core.")
        ->type_name("N")
        ->check(CLI::Range(0, 65536).description(""));
    command.add_option("--device", call->device, "Where to render; auto chooses the CPU. See `raystage devices`.")
        ->type_name("auto|cpu|cuda")
        ->check(CLI::IsMember(std::vector<std::string>(deviceNames.begin(), deviceNames.end())).description(""));
    command.callback([call] { render(*call); });
}

} // namespace raystage
