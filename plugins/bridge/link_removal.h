#pragma once

#include "plugins/bridge/link_origin.h"
#include "scenegraph/model/edit.h"

#include <set>

namespace raystage::bridge {

/// Gives a node another parent, and keeps it where it is in the world.
Edits moveInPlace(const Scene& scene, Id node, Id parent);

/// Takes away the linked entities that their client has removed. Those that hold some of the user's work are hidden
/// instead, since the client may bring them back.
Edits withdraw(const Scene& own, const LinkedEntities& linked, const std::set<Id>& gone);

} // namespace raystage::bridge
