#pragma once

#include "scenegraph/model/scene.h"

namespace raystage {

/// Equal for scenes that give the same picture, wherever their files lie. It reads every linked image.
std::string digestOfScene(const Scene& scene);

/// Whether a property only says which pictures the queue makes, where they go, or what the editor was showing.
bool changesNoPicture(const Property& property);

} // namespace raystage
