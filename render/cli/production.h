#pragma once

#include "render/cli/progress.h"
#include "render/engine/pieces/merge.h"

#include <tbb/global_control.h>

#include <set>

namespace raystage {

struct RenderOptions {
    std::string device = "auto";
    bool isStrict = false;
};

/// Adds `--threads`. `threads` must last as long as the command.
void addThreadsOption(CLI::App& command, int& threads);

/// Throws if these render settings could not be made into that picture, so that a job can fail before it starts.
void checkFinishing(const Scene& scene, const std::filesystem::path& file);

/// For `--skip-existing`. An empty file is no picture; some managers make one to claim a frame.
bool isPictureThere(const std::filesystem::path& file);

/// Throws unless this machine can use the device.
void checkDevice(const RenderOptions& options);

/// Makes the files of one run, and reports on them. While it lasts, the program keeps to its number of threads.
class Production {
public:
    /// Messages name `input`. No threads means one for each core that the program may use.
    Production(std::string input, int threads, RenderOptions options = {});

    ProgressReport& progress() { return progress_; }

    void makePicture(const Scene& scene, const std::filesystem::path& file);
    void makePiece(const Scene& scene, const Portion& portion, const std::filesystem::path& file);
    /// `finishing` has the pieces' settings, or changes to those that need no new samples.
    void makeMerged(const Merge& merge, const Scene& finishing, const std::filesystem::path& file);

private:
    RenderObserver observer();
    void warnOnce(Warnings warnings);
    void finish(RenderResult result, const Scene& scene, const std::filesystem::path& file);

    std::string input_;
    RenderOptions options_;
    tbb::global_control threads_;
    ProgressReport progress_;
    std::set<std::string> warned_;
};

} // namespace raystage
