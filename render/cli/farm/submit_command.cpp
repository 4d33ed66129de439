#include "render/cli/commands.h"
#include "render/cli/farm/waiting.h"
#include "render/cli/render_request.h"
#include "render/cli/terminal.h"
#include "render/engine/pieces/piece_file.h"
#include "render/engine/pieces/scene_digest.h"
#include "scenegraph/io/files.h"
#include "scenegraph/io/pack.h"
#include "scenegraph/queue/file_names.h"

#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

namespace raystage {
namespace fs = std::filesystem;
namespace {

struct SubmitCall {
    RenderRequest request;
    slurm::Options slurm;
    std::array<std::vector<std::string>, 2> ownOptions; ///< of each step's array
    std::string folder, program;
    int pieces = 0;
    int mostTasks = 1000; ///< Slurm's usual limit for an array
    bool waits = false;
};

FarmJob jobFor(const SubmitCall& call, const PlannedJobs& plan) {
    constexpr int piecesOfAStill = 16;
    const Entity& settings = plan.scene.render();
    const int usualPieces = plan.jobs.size() > 1 ? 1 : std::min(piecesOfAStill, regionOf(settings).size().y);
    FarmJob job{.scene = digestOfScene(plan.scene),
                .pictures = plan.jobs,
                .assignments = call.request.scene.assignments(),
                .pieces = call.pieces > 0 ? call.pieces : usualPieces,
                .sharesSamples = call.request.sharesSamples && canShareSamples(settings),
                .options = call.request.options,
                .mostTasks = call.mostTasks};
    forOption("--pieces", [&] { return portionOf(settings, {1, job.pieces}, job.sharesSamples); });
    for (RenderJob& picture : job.pictures)
        picture.file = fs::absolute(plan.fileOf(picture));
    return job;
}

/// A render does without a missing map, but not without these.
void checkWorldImages(const Entity& world) {
    for (const auto* key : {&keys::world::image, &keys::world::backdropImage})
        if (key->appliesTo(world) && world.get(*key).isMissing())
            throw Error("{} is missing", world.get(*key).name());
}

void listWhatIsMissing(FarmJob& job, const JobFolder& folder, bool skipsExisting) {
    for (std::size_t picture = 0; picture < job.pictures.size(); ++picture) {
        if ((skipsExisting && isPictureThere(job.pictures[picture].file)) || folder.isDone(job, picture))
            continue;
        for (int piece = 1; piece <= job.pieces; ++piece)
            if (job.pieces == 1 || !labelIfSound(folder.pieceFile(job, {picture, piece}), job.options.isStrict))
                job.renders.push_back({picture, piece});
        if (job.pieces > 1)
            job.merges.push_back({picture});
    }
}

/// Those that were not sent yet, as when an earlier call was interrupted between the two.
void sendArrays(const SubmitCall& call, const JobFolder& folder, const FarmJob& job) {
    const fs::path program = call.program.empty() ? fs::canonical("/proc/self/exe") : fs::path(call.program);
    const std::string name = fileSafeNames({fs::path(call.request.input).stem()}, "scene").front();
    SentArrays sent = folder.sent();
    const bool wasRunning = !sent.empty();
    std::optional<slurm::Array> before;
    try {
        for (const Step step : {Step::Render, Step::Merge}) {
            if (job.chores(step).empty())
                continue;
            if (!sent.contains(step))
                sent[step] = slurm::submit({fmt::format("{}-{}", nameOf(step), name),
                                            job.tasksFor(step),
                                            {program, folder.path(), std::string(nameOf(step))},
                                            before,
                                            call.ownOptions[std::size_t(step)]},
                                           call.slurm);
            before = sent[step];
            folder.noteSent(sent);
        }
    } catch (const Error& failure) {
        if (before && !wasRunning) // it would run unwatched, or have nothing to merge its pieces
            concerning(failure.what(), [&] { slurm::cancel(*before); });
        throw;
    }
}

void printArrays(const JobFolder& folder) {
    for (const auto& [step, array] : folder.sent()) {
        printEvent({{"event", "submitted"}, {"step", nameOf(step)}, {"job", array.id}, {"tasks", array.tasks}});
        printResult(
            fmt::format("job {}: {} {} task{}\n", array.id, array.tasks, nameOf(step), array.tasks == 1 ? "" : "s"));
    }
}

/// Returns whether there was anything to send.
bool send(const SubmitCall& call, const PlannedJobs& plan, const JobFolder& folder, FarmJob& job) {
    listWhatIsMissing(job, folder, call.request.skipsExisting);
    if (job.lastChores().empty())
        printMessage("every picture is there already, so nothing was sent");
    for (const Chore& chore : job.lastChores()) {
        const RenderJob& picture = plan.jobs[chore.picture];
        if (call.request.isDryRun)
            printResult(printable(plan.fileOf(picture).native()) + "\n");
        else
            checkFinishing(plan.scene, plan.makeWayFor(picture));
    }
    if (call.request.isDryRun || job.lastChores().empty())
        return false;
    if (const int dropped = folder.start(job); dropped > 0)
        printMessage(fmt::format("{} piece{} of an earlier job did not fit this one, and {} removed", dropped,
                                 dropped == 1 ? "" : "s", dropped == 1 ? "was" : "were"));
    showStatus("Packing");
    printWarnings(call.request.input, packScene(plan.scene, folder.sceneFile()));
    sendArrays(call, folder, job);
    return true;
}

void submit(const SubmitCall& call) {
    if (isPieceFile(call.request.jobs.givenName()))
        throw UsageError("--output: expected a picture; its pieces are merged for you");
    call.request.check();
    if (!call.request.isDryRun)
        call.slurm.check();
    const PlannedJobs plan = call.request.plan();
    concerning(call.request.input, [&] { checkWorldImages(plan.scene.world()); });
    FarmJob job = jobFor(call, plan);
    const JobFolder folder(call.folder.empty() ? job.pictures.front().file.native() + ".farm" : call.folder);
    for (const fs::path& path : {folder.path(), job.pictures.front().file})
        if (textOfPath(path) != path.native())
            throw Error("{}: a job's paths must be UTF-8 text", path.string());
    for (const RenderJob& picture : job.pictures)
        forOption("--work", [&] { folder.checkSpares(picture.file); });
    const std::optional<FarmJob> earlier = folder.job();

    if (earlier && !call.request.isDryRun && isQueued(folder.sent())) {
        if (!job.makesTheSameAs(*earlier))
            throw Error("{}: Slurm is not done with job {}, which makes other pictures here; cancel it, or give --work",
                        folder.path().string(), folder.sent().begin()->second.id);
        printMessage("Slurm has this job already");
        job = *earlier;
        sendArrays(call, folder, job);
    } else if (!send(call, plan, folder, job)) {
        return;
    }
    printArrays(folder);
    if (call.waits)
        waitFor(folder, job);
}

} // namespace

void addSubmitCommand(CLI::App& app) {
    const auto call = std::make_shared<SubmitCall>();
    CLI::App& command =
        *app.add_subcommand("submit", "Render on a Slurm cluster. Again, it sends only what is missing.");
    call->request.addTo(command);
    command.add_option("--pieces", call->pieces, "Of each picture. The default is 16, or 1 for several pictures.")
        ->type_name("N")
        ->check(CLI::Range(1, 10'000).description(""));
    command.add_option("--tasks", call->mostTasks, "At most this many in an array, among which the work is shared.")
        ->type_name("N")
        ->check(CLI::Range(1, 1'000'000).description(""));
    command.add_flag("--wait", call->waits, "Show progress until the job has ended, and fail if it did.");
    command
        .add_option("--work", call->folder, "For the packed scene, the pieces and the logs. Every node must reach it.")
        ->type_name("FOLDER");
    command.add_option("--program", call->program, "Where raystage is on the nodes, if not where it is here.")
        ->type_name("FILE");
    call->slurm.addTo(command);
    for (const Step step : {Step::Render, Step::Merge})
        slurm::addSbatchOption(command, fmt::format("--{}-sbatch", nameOf(step)), call->ownOptions[std::size_t(step)],
                               fmt::format("The same, for the {} array alone.", nameOf(step)));
    command.callback([call] { submit(*call); });
}

} // namespace raystage
