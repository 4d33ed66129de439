#pragma once

#include "scenegraph/model/edit.h"
#include "scenegraph/schema/error.h"
#include "scenegraph/schema/model_record.h"

namespace raystage {

/// As `insertScene`, and the group remembers where it came from. `origin` needs no parts.
Edits insertModel(const Scene& scene, const Scene& model, const std::string& groupName, ModelRecord origin);

struct Reimport {
    Edits edits;
    Warnings unmatched; ///< the parts that came or went
};

/// Brings a group from `insertModel` up to date with a new version of its model. Meshes always follow the model.
/// Any other value does only if the model has changed it and the user has not.
Reimport reimportModel(const Scene& scene, Id group, const Scene& model, ModelRecord origin);

/// The groups that remember where they came from.
std::vector<const Entity*> importedGroups(const Scene& scene);

/// The imported group that this node is, or is under; None if there is none.
Id importedGroupAround(const Scene& scene, Id node);

} // namespace raystage
