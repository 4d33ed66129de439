#pragma once

#include "scenegraph/arrange/arrangement.h"

namespace raystage {

Edits setVisible(const Scene& scene, const std::vector<Id>& nodes, bool isVisible);

/// The nodes that are themselves switched off.
std::vector<Id> hiddenNodes(const Scene& scene);

/// The fewest visible nodes to hide so that only these are left, with the lights and cameras and what holds them.
std::vector<Id> surroundingsOf(const Scene& scene, const std::vector<Id>& nodes);

} // namespace raystage
