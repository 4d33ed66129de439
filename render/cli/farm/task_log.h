#pragma once

#include "scenegraph/schema/error.h"

namespace raystage {

/// What a task has said so far, in the events of `--progress json`.
struct TaskLog {
    bool exists = false;
    int percent = 0;
    Warnings warnings;
    std::string lastWords; ///< an error, or a line that is no event, unless progress followed it
};

TaskLog readTaskLog(const std::filesystem::path& file);

} // namespace raystage
