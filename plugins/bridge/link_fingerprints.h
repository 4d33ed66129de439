#pragma once

#include "plugins/bridge/link_origin.h"

#include <functional>

namespace raystage::bridge {

/// The names of the fingerprints of an entity's parent, of a property, and of a material slot.
inline const std::string parentName = "parent";
std::string nameOf(const Entity& entity, const Property& property);
std::string nameOfSlot(std::size_t slot);

/// Of an entity in a client's scene.
std::string keyInClient(const Entity& entity);

/// Adds those of an entity. What it refers to counts by its key, and not at all if that is empty.
void addFingerprints(Fingerprints& all, const Scene& scene, const Entity& entity,
                     const std::function<std::string(const Entity&)>& keyOf = keyInClient);

bool differ(const Fingerprints& old, const Fingerprints& now, const std::string& name);

} // namespace raystage::bridge
