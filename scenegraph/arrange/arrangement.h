#pragma once

#include "scenegraph/model/edit.h"

#include <unordered_set>

// What the commands that rearrange a scene have in common. Each passes over nodes that the scene no longer has.
namespace raystage {

struct Arrangement {
    Edits edits;
    std::vector<Id> results; ///< the nodes that the user will want selected afterwards
};

/// The nodes that are not under another of them.
std::vector<Id> outermost(const Scene& scene, std::vector<Id> nodes);

/// Outermost nodes and all that is under them, each before its children.
std::vector<const Entity*> branchesOf(const Scene& scene, const std::vector<Id>& tops);

/// Adds a node and those above it. A set that is filled only this way costs each node one visit.
void insertWithAncestors(std::unordered_set<Id>& set, const Scene& scene, Id node);

/// A node that is removed, and those that take its place.
struct Succession {
    Id removed;
    std::vector<Id> heirs;
};

/// Makes the turntable turn the heirs of the nodes that it turned. An heir may be removed later in the list.
Edits passOnTurning(const Scene& scene, const std::vector<Succession>& successions);

} // namespace raystage
