#pragma once

#include "scenegraph/model/scene.h"

#include <set>

namespace raystage {

/// What differs between two scenes. The edits that users drag are set apart, since they can be patched in.
struct Changes {
    Changes(const Scene& before, const Scene& after);

    std::vector<Id> moved;      ///< nodes with another transform
    std::vector<Id> reassigned; ///< shapes with other materials in their slots
    std::vector<Id> materials;  ///< with other values
    std::set<Stage> stages;     ///< what all else invalidates
};

} // namespace raystage
