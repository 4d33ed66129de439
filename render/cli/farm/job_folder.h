#pragma once

#include "render/cli/farm/slurm.h"
#include "render/cli/production.h"
#include "scenegraph/queue/jobs.h"

namespace raystage {

/// Each is one job array.
enum class Step { Render, Merge };
inline constexpr std::array<std::string_view, 2> stepNames{"render", "merge"};
inline std::string_view nameOf(Step step) {
    return stepNames[std::size_t(step)];
}

/// A picture, by its place in the job, or one piece of it.
struct Chore {
    std::size_t picture;
    int piece = 1;
};

/// What the tasks of a job need to know.
struct FarmJob {
    std::string scene;                    ///< its digest
    std::vector<RenderJob> pictures;      ///< with absolute files
    std::vector<std::string> assignments; ///< for `overruled`
    int pieces = 1;                       ///< of each picture; with one, there is nothing to merge
    bool sharesSamples = false;
    RenderOptions options;
    std::vector<Chore> renders, merges; ///< what was missing when it was last submitted
    int mostTasks = 1;

    bool makesTheSameAs(const FarmJob& other) const;
    /// The same in every job that makes this very picture, so that one can use what another has finished.
    std::string keyOf(std::size_t picture) const;
    const std::vector<Chore>& chores(Step step) const { return step == Step::Render ? renders : merges; }
    /// Those that end in a picture.
    const std::vector<Chore>& lastChores() const { return pieces == 1 ? renders : merges; }
    int tasksFor(Step step) const { return std::min(int(chores(step).size()), mostTasks); }
    /// Tasks count from 1. Each gets a run of chores, so that one that fails spoils few pictures.
    std::vector<Chore> choresOfTask(Step step, int task) const;
};

using SentArrays = std::map<Step, slurm::Array>;

/// Where a job keeps its packed scene, its pieces and its logs. Every node must be able to reach it.
class JobFolder {
public:
    explicit JobFolder(const std::filesystem::path& folder) : folder_(std::filesystem::absolute(folder)) {}

    const std::filesystem::path& path() const { return folder_; }
    std::filesystem::path sceneFile() const { return folder_ / "scene" / "scene.raystage"; }
    std::filesystem::path pieceFile(const FarmJob& job, const Chore& chore) const;
    std::filesystem::path logFile(Step step, int task) const;

    /// Throws if the picture lies in one of the folders that the job keeps for itself.
    void checkSpares(const std::filesystem::path& picture) const;
    /// None if the folder is empty or not there. Throws if it holds anything but a job.
    std::optional<FarmJob> job() const;
    /// Drops the logs of an earlier job, and those of its pieces that this one cannot use. Returns how many they were.
    int start(const FarmJob& job) const;

    SentArrays sent() const;
    void noteSent(const SentArrays& arrays) const;

    /// Whether a job wrote this picture to its file, which has not changed since.
    bool isDone(const FarmJob& job, std::size_t picture) const;
    /// Also removes the picture's pieces and, after the last picture, the packed scene.
    void noteDone(const FarmJob& job, std::size_t picture) const;

private:
    std::filesystem::path receiptFile(const FarmJob& job, std::size_t picture) const;

    std::filesystem::path folder_;
};

} // namespace raystage
