#pragma once

#include "plugins/host/import.h"

#include <glm/mat3x3.hpp>

namespace raystage {

/// How a plugin took the file's units and axes.
struct FileSpace {
    glm::dmat3 toRaystage{1};
    bool isDeclared = false; ///< by the file, rather than usual for its format
};

/// Scales, turns and grounds the top nodes of an imported scene as the options ask, and reports what was used.
Scene placed(const Scene& scene, const FileSpace& space, const ImportOptions& options, ImportReport& report);

} // namespace raystage
