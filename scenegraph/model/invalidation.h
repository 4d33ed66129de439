#pragma once

#include "scenegraph/model/scene.h"

#include <set>

namespace raystage {

/// The stages that must be redone to get from a picture of one scene to a picture of the other.
/// A changed property is left out if `isHandled` says so.
std::set<Stage> invalidatedBetween(const Scene& before, const Scene& after,
                                   const std::function<bool(const Entity&, const Property&)>& isHandled = {});

} // namespace raystage
