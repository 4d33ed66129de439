#pragma once

#include "scenegraph/model/scene.h"

// What a selection, which is in ID order, means in the hierarchy.
namespace raystage {

/// The highest selected node that a node is or is under; None if there is none.
Id highestSelected(const Scene& scene, const std::vector<Id>& selection, Id node);

/// The imported model that a node is part of; failing that, the top of its hierarchy.
Id wholeModelOf(const Scene& scene, Id node);

} // namespace raystage
