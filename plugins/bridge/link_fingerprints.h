#pragma once

#include "plugins/bridge/link_origin.h"

namespace raystage::bridge {

/// The names of the fingerprints of an entity's parent, of a property, and of a material slot.
inline const std::string parentName = "parent";
std::string nameOf(const Entity& entity, const Property& property);
std::string nameOfSlot(std::size_t slot);

/// Adds those of an entity in a client's scene. What it refers to counts by its key.
void addFingerprints(Fingerprints& all, const Scene& theirs, const Entity& entity);

bool differ(const Fingerprints& old, const Fingerprints& now, const std::string& name);

} // namespace raystage::bridge
