#include "render/cli/commands.h"
#include "render/cli/farm/job_folder.h"
#include "render/cli/scene_options.h"
#include "render/cli/terminal.h"
#include "render/engine/pieces/piece_file.h"
#include "render/engine/pieces/scene_digest.h"

#include <CLI/CLI.hpp>

namespace raystage {
namespace fs = std::filesystem;
namespace {

struct TaskCall {
    std::string folder, step;
    int number = 0, threads = 0;
};

/// Whatever it finds done it leaves, so that it can be started again after any interruption.
class Task {
public:
    Task(const JobFolder& folder, const FarmJob& job, int threads)
        : folder_(folder), job_(job), production_(folder.sceneFile(), threads, job.options) {}

    void run(Step step, const std::vector<Chore>& chores) {
        production_.progress().expect(chores.size());
        std::optional<Error> failure;
        for (const Chore& chore : chores) {
            try {
                runChore(step, chore);
            } catch (const Error& error) {
                // What stops one render stops the next, but a merge needs only its own pieces.
                if (step == Step::Render)
                    throw;
                if (failure)
                    printError(failure->what());
                failure = error;
            }
        }
        if (failure)
            throw Error(*failure);
    }

private:
    void runChore(Step step, const Chore& chore) {
        const fs::path& picture = job_.pictures[chore.picture].file;
        if (folder_.isDone(job_, chore.picture)) {
            production_.progress().skipped(picture);
        } else if (step == Step::Render && job_.pieces > 1) {
            renderPiece(chore);
        } else {
            step == Step::Render ? production_.makePicture(sceneOf(chore), picture) : merge(chore.picture);
            folder_.noteDone(job_, chore.picture);
        }
    }

    Scene sceneOf(const Chore& chore) {
        if (!packed_) {
            production_.progress().show("reading");
            const LoadedScene loaded = loadScene(folder_.sceneFile());
            printWarnings(folder_.sceneFile(), loaded.warnings);
            if (digestOfScene(loaded.scene) != job_.scene)
                throw Error("{}: it, or a file that it needs, is not as it was submitted",
                            folder_.sceneFile().string());
            packed_ = loaded.scene;
        }
        return sceneOfJob(*packed_, job_.pictures[chore.picture], std::bind_front(overruled, job_.assignments));
    }

    void renderPiece(const Chore& chore) {
        if (const fs::path file = folder_.pieceFile(job_, chore); labelIfSound(file, job_.options.isStrict)) {
            production_.progress().skipped(file);
        } else {
            const Scene scene = sceneOf(chore);
            production_.makePiece(scene, portionOf(scene.render(), {chore.piece, job_.pieces}, job_.sharesSamples),
                                  file);
        }
    }

    void merge(std::size_t picture) {
        const fs::path& output = job_.pictures[picture].file;
        std::vector<fs::path> files;
        for (int piece = 1; piece <= job_.pieces; ++piece)
            if (!fs::exists(files.emplace_back(folder_.pieceFile(job_, {picture, piece}))))
                throw Error("{}: piece {}/{} was not rendered", output.string(), piece, job_.pieces);
        const Merge pieces(files);
        production_.makeMerged(pieces, pieces.scene(), output);
    }

    const JobFolder& folder_;
    const FarmJob& job_;
    Production production_;
    std::optional<Scene> packed_;
};

void runTask(const TaskCall& call) {
    const JobFolder folder(call.folder);
    const std::optional<FarmJob> job = folder.job();
    if (!job)
        throw Error("{}: there is no job here", call.folder);
    const Step step = call.step == nameOf(Step::Render) ? Step::Render : Step::Merge;
    if (step == Step::Render)
        checkDevice(job->options);
    Task(folder, *job, call.threads).run(step, concerning(call.folder, [&] {
                                             return job->choresOfTask(step, call.number);
                                         }));
}

} // namespace

void addTaskCommand(CLI::App& app) {
    const auto call = std::make_shared<TaskCall>();
    CLI::App& command = *app.add_subcommand("task", "Run one task of a submitted job, as Slurm does.");
    command.add_option("FOLDER", call->folder, "The job's folder.")->required()->type_name("");
    command.add_option("STEP", call->step, "render or merge.")
        ->required()
        ->type_name("")
        ->check(CLI::IsMember(std::vector<std::string>(stepNames.begin(), stepNames.end())).description(""));
    command.add_option("NUMBER", call->number, "The task's number in its array.")->required()->type_name("");
    addThreadsOption(command, call->threads);
    addProgressOption(command);
    command.callback([call] { runTask(*call); });
}

} // namespace raystage
