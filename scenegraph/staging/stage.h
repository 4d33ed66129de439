#pragma once

#include "scenegraph/model/edit.h"

#include <span>

// Turns a bare model into a picture. The model stays where it is: the ground and the camera come to it.
namespace raystage {

/// Puts a ground under the scene, lights it with the studio, and renders through a camera that frames it: the
/// `stagedCamera`, or else a new one. If the only cameras are those of imported models, the queue then skips them.
/// World settings that have a given value stay, so that a choice of the user's is never overruled.
Edits stage(const Scene& scene);

/// The same, with the ground and the camera placed for all that any of these looks of the scene shows.
Edits stageAround(const Scene& scene, std::span<const Scene> looks);

/// The camera that `stage` added, unless the user has since made it their own by renaming or turning it.
const Entity* stagedCamera(const Scene& scene);

/// Takes back the given values of the world settings that `stage` would choose, and those that belonged to another
/// environment. A backdrop that does not show the environment stays.
Edits clearStage(const Scene& scene);

/// What a scene needs before it is rendered: staging if it has no camera, or else the studio if nothing gives light
/// and no environment was chosen.
Edits completeForRender(const Scene& scene);

/// The world settings among those, which cost less to find. `lowestPoint` is asked only if a ground needs a height.
Edits worldForRender(const Scene& scene, const std::function<double()>& lowestPoint);

} // namespace raystage
