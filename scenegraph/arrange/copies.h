#pragma once

#include "scenegraph/arrange/arrangement.h"

// A copy shares its mesh's memory, and is unknown to any linked program. That of an imported group follows its model.
namespace raystage {

enum class Materials { Copied, Shared };

/// Puts a copy of the nodes, with all that is under them, where they are. It follows them in every variant.
Arrangement duplicateNodes(const Scene& scene, const std::vector<Id>& nodes, Materials materials);

/// A scene of only the nodes and all that is under them, each where it is in the world, with their materials and what
/// the variants say of them.
Scene excerptOf(const Scene& scene, const std::vector<Id>& nodes);

/// Adds an excerpt's nodes at the top. A material that the scene has, with the same name and values, is used again.
/// The scene's variants take over what those of the same name say of them.
Arrangement pasteExcerpt(const Scene& scene, const Scene& excerpt);

} // namespace raystage
