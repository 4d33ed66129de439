#pragma once

#include "scenegraph/model/scene.h"

#include <set>

namespace raystage {

/// The stages that must be redone to get from a picture of one scene to a picture of the other.
std::set<Stage> invalidatedBetween(const Scene& before, const Scene& after);

} // namespace raystage
