#pragma once

#include "scenegraph/arrange/arrangement.h"

// Neither moves anything in the world.
namespace raystage {

/// Puts the nodes into a new group, which stands in their midst under the nearest node that holds them all.
Arrangement groupNodes(const Scene& scene, const std::vector<Id>& nodes);

/// Dissolves those of the nodes that are groups. What a hidden group held stays hidden.
Arrangement ungroupNodes(const Scene& scene, const std::vector<Id>& nodes);

} // namespace raystage
