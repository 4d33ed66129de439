#pragma once

#include "scenegraph/arrange/arrangement.h"

namespace raystage {

enum class SplitBy {
    Material,
    LooseParts, ///< triangles that share no corner's position
};

/// Replaces each mesh at or under the nodes, if it has several parts, by a group of them. The picture stays the same,
/// in every variant and on the turntable.
Arrangement splitMeshes(const Scene& scene, const std::vector<Id>& nodes, SplitBy by);

} // namespace raystage
