#pragma once

#include "scenegraph/model/edit.h"

#include <glm/mat4x4.hpp>

// Things that users do, each expressed as edits.
namespace raystage {

/// The nodes that are not under another of them. Throws if the scene lacks one.
std::vector<Id> topmost(const Scene& scene, const std::vector<Id>& nodes);

/// Gives a node this world transform.
Edits placeAt(const Scene& scene, Id node, const glm::dmat4& toWorld);

/// Moves nodes under a parent without moving them in the world.
Edits reparentInPlace(const Scene& scene, const std::vector<Id>& nodes, Id parent);

Edits removeNodes(const Scene& scene, const std::vector<Id>& nodes);

/// Copies the nodes and materials of `source` into a new group, whose ID is `scene.nextId()`. Its variants join those
/// of the same name.
Edits insertScene(const Scene& scene, const Scene& source, const std::string& groupName);
/// The ID that `insertScene` gives to the copy of an entity.
Id insertedId(const Scene& scene, Id inSource);

} // namespace raystage
