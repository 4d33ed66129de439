#pragma once

#include "render/cli/import_options.h"
#include "render/cli/job_options.h"
#include "render/cli/production.h"
#include "render/cli/scene_options.h"

namespace raystage {

/// What `render` and `submit` are both told: the input, and the pictures to make of it.
struct RenderRequest {
    std::string input;
    ImportOptions import;
    SceneOptions scene;
    JobOptions jobs;
    RenderOptions options;
    bool isDryRun = false, skipsExisting = false, sharesSamples = false;

    void addTo(CLI::App& command);
    /// Throws for whatever is wrong regardless of the input.
    void check() const;
    /// Reads the input. The plan's scene has the options applied, and is staged.
    PlannedJobs plan() const;
};

} // namespace raystage
