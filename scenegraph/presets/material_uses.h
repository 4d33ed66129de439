#pragma once

#include "scenegraph/model/edit.h"

#include <set>
#include <unordered_map>

// An entity uses a material if any of its properties refers to it, so a variant counts as an object does.
namespace raystage {

using MaterialSet = std::set<Id>;

/// How many entities use each material.
class UseCounts {
public:
    /// Takes time in proportion to what differs from the scene before. Returns whether a material or a count changed.
    bool follow(const Scene& scene);
    int of(Id material) const;

private:
    Scene scene_;
    std::unordered_map<Id, int> counts_;
};

std::vector<Id> usersOf(const Scene& scene, const MaterialSet& materials);

/// Whatever used one of the materials then uses the replacement. They stay in the scene.
Edits replaceEverywhere(const Scene& scene, const MaterialSet& materials, Id replacement);

/// Gives each of the users its own copy of those of the materials that it shares.
Edits makeUnique(const Scene& scene, const MaterialSet& materials, const std::vector<Id>& users);

Edits removeUnusedMaterials(const Scene& scene);

} // namespace raystage
