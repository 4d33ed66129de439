#pragma once

#include "scenegraph/queue/jobs.h"

namespace CLI {
class App;
}

namespace raystage {

struct PlannedJobs {
    Scene scene; ///< with the turntable that the options ask for
    std::vector<RenderJob> jobs;
    /// None if the output was named outright: its one file is then taken as it was typed.
    std::optional<std::filesystem::path> folder;

    std::filesystem::path fileOf(const RenderJob& job) const { return folder.value_or("") / job.file; }
    /// The same, after making the folders that a pattern needs.
    std::filesystem::path makeWayFor(const RenderJob& job) const;
};

/// The options of `render` that say which pictures to make, and where they go.
class JobOptions {
public:
    /// The command must have its scene options already.
    void addTo(CLI::App& command);

    /// Throws for whatever is wrong regardless of the input.
    void check() const;

    /// The pattern or the file that `-o` gives. Empty if the scene's queue is to name the files.
    std::string givenName() const;

    bool rendersVariants(const Scene& scene) const;

    /// With `keepsCamera`, a camera has been chosen, and the queue's are not used.
    PlannedJobs plan(const Scene& scene, const std::filesystem::path& input, bool keepsCamera) const;

private:
    Edits turntableEdits(const Scene& scene) const;
    JobRequest request(const Scene& scene, bool keepsCamera) const;
    std::filesystem::path queueFolder(const Scene& scene, const std::filesystem::path& input) const;

    std::string output_;
    std::optional<std::string> cameras_, variants_, frameCount_, subject_, frames_;
    bool runsQueue_ = false;
};

} // namespace raystage
