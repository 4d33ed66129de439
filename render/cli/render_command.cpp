#include "render/cli/commands.h"
#include "render/cli/portion_options.h"
#include "render/cli/render_request.h"
#include "render/cli/terminal.h"
#include "render/engine/pieces/piece_file.h"

#include <CLI/CLI.hpp>

namespace raystage {
namespace fs = std::filesystem;
namespace {

struct RenderCall {
    RenderRequest request;
    PortionOptions portion;
    int threads = 0;
};

void render(const RenderCall& call) {
    const RenderRequest& request = call.request;
    call.portion.check(request.jobs.givenName());
    request.check();
    if (!request.isDryRun)
        checkDevice(request.options);
    Production production(request.input, call.threads, request.options);
    production.progress().show("reading");
    const PlannedJobs plan = request.plan();
    production.progress().expect(plan.jobs.size());

    const bool makesPieces = isPieceFile(plan.jobs.front().file);
    const Scene whole = makesPieces ? plan.scene : call.portion.cropped(plan.scene);
    const Portion portion = makesPieces ? call.portion.portionIn(whole.render(), request.sharesSamples) : Portion();
    const auto overrule = std::bind_front(&SceneOptions::reappliedTo, &request.scene);
    for (const RenderJob& job : plan.jobs) {
        const fs::path file = plan.fileOf(job);
        const auto isFinished = [&] {
            if (!makesPieces)
                return isPictureThere(file);
            const std::optional<PieceLabel> found = labelIfSound(file, request.options.isStrict);
            return found && found == labelFor(sceneOfJob(whole, job, overrule), portion);
        };
        if (request.skipsExisting && isFinished())
            production.progress().skipped(file);
        else if (request.isDryRun)
            printResult(printable(file.native()) + "\n");
        else if (makesPieces)
            production.makePiece(sceneOfJob(whole, job, overrule), portion, plan.makeWayFor(job));
        else
            production.makePicture(sceneOfJob(whole, job, overrule), plan.makeWayFor(job));
    }
    wipeStatus();
}

} // namespace

void addRenderCommand(CLI::App& app) {
    const auto call = std::make_shared<RenderCall>();
    CLI::App& command = *app.add_subcommand("render", "Render a scene or a model. A bare model is staged.");
    call->request.addTo(command);
    call->portion.addTo(command);
    addThreadsOption(command, call->threads);
    command.callback([call] { render(*call); });
}

} // namespace raystage
