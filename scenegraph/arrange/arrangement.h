#pragma once

#include "scenegraph/model/edit.h"

#include <unordered_map>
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

/// Names many new entities after one look at the scene.
class NameGiver {
public:
    explicit NameGiver(const Scene& scene);

    /// `wanted` if it is free or empty. Otherwise "Cup" and "Cup 2" both become the first free "Cup N".
    std::string give(const std::string& wanted);

private:
    std::unordered_set<std::string> taken_;
    std::unordered_map<std::string, int> lastNumbers_;
};

} // namespace raystage
