#pragma once

#include "scenegraph/model/scene.h"

#include <map>
#include <stop_token>

namespace raystage {

/// For materials from formats that have one slot for normal maps and height maps, and no unit for heights: puts each
/// one's image in the slot that its content calls for, at the strength given here. An image that cannot be read
/// stays where the importer guessed.
Scene withReliefSettled(const Scene& scene, const std::map<Id, double>& strengths, const std::stop_token& stop);

} // namespace raystage
