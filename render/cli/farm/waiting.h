#pragma once

#include "render/cli/farm/job_folder.h"

namespace raystage {

/// Whether Slurm has a task of these that waits or runs.
bool isQueued(const SentArrays& arrays);

/// Shows progress until the job's tasks have ended, and then prints their warnings and their pictures. If one of those
/// is missing, it says what became of the tasks that failed, and throws.
void waitFor(const JobFolder& folder, const FarmJob& job);

} // namespace raystage
