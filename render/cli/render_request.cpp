#include "render/cli/render_request.h"

#include "render/cli/commands.h"
#include "render/cli/plugins/image_filters.h"
#include "render/cli/terminal.h"
#include "render/engine/devices.h"
#include "render/engine/pieces/piece_file.h"
#include "render/image/export.h"
#include "scenegraph/io/files.h"
#include "scenegraph/io/image_files.h"
#include "scenegraph/queue/file_names.h"

#include <CLI/CLI.hpp>

namespace raystage {
namespace fs = std::filesystem;
namespace {

/// Throws if the name is of no known format.
bool holdsPasses(const fs::path& file) {
    return isPieceFile(file) || pictureFormatOf(file).hasPasses;
}

void refusePasses(const SceneOptions& options, const fs::path& file) {
    if (options.gives(keys::render::passes))
        throw UsageError("--passes: {} cannot hold them; use an .exr file", file.string());
}

void refuseToOverwriteImages(const PlannedJobs& plan, const LoadedInput& loaded) {
    ImageFiles images = ImageFiles::of(loaded.scene);
    images.addThoseOf(plan.scene);
    if (loaded.report)
        for (const std::string& texture : loaded.report->foundTextures)
            images.add(texture);
    for (const RenderJob& job : plan.jobs)
        forOption("--output", [&] { images.refuseToReplace(plan.fileOf(job)); });
}

} // namespace

void RenderRequest::addTo(CLI::App& command) {
    command.add_option("INPUT", input, "A .raystage scene or a model.")->required()->type_name("");
    addImportOptions(command, import);
    scene.addTo(command);
    jobs.addTo(command);
    command.add_flag("--skip-existing", skipsExisting, "Leave out the pictures whose files are there already.");
    command.add_flag("--share-samples", sharesSamples,
                     "In path mode, give each piece a share of all samples, not a strip. Better for caustics.");
    command.add_flag("--dry-run", isDryRun, "List the files, and render nothing.");
    command.add_flag("--strict", options.isStrict, "Fail rather than render without a texture or another file.");
    command.add_option("--device", options.device, "Where to render; auto chooses the CPU. See `raystage devices`.")
        ->type_name("auto|cpu|cuda")
        ->check(CLI::IsMember(std::vector<std::string>(deviceNames.begin(), deviceNames.end())).description(""));
    addProgressOption(command);
}

void RenderRequest::check() const {
    jobs.check();
    const std::string name = jobs.givenName();
    if (!name.empty() && !forOption("--output", [&] { return holdsPasses(name); }))
        refusePasses(scene, name);
    scene.check();
    if (!name.empty() && !hasNameFields(name) && !isDryRun)
        checkWritable(name);
}

PlannedJobs RenderRequest::plan() const {
    const LoadedInput loaded = loadInput(input, import);
    printWarnings(input, loaded.warnings);
    PlannedJobs plan = jobs.plan(scene.appliedTo(loaded.scene, true, jobs.rendersVariants(loaded.scene)), input,
                                 scene.choosesCamera());
    if (const fs::path& first = plan.jobs.front().file; !concerning(input, [&] { return holdsPasses(first); })) {
        refusePasses(scene, first);
        plan.scene = applyEdits(plan.scene, {Set{Id::Render, &keys::render::passes}}).scene;
    }
    refuseToOverwriteImages(plan, loaded);
    concerning(input, [&] {
        checkImageFilters(plan.scene);
        if (options.isStrict)
            refuseMissingFiles(plan.scene, loaded);
    });
    return plan;
}

} // namespace raystage
