#pragma once

#include "scenegraph/model/edit.h"

// Turns a bare model into a picture. The model stays where it is: the ground and the camera come to it.
namespace raystage {

/// Puts a ground under the scene, lights it with the studio, and renders through a camera that frames it: the one
/// that it added before, if that still has its name, or else a new one.
/// World settings that have a given value stay, so that a choice of the user's is never overruled.
Edits stage(const Scene& scene);

/// Takes back the given values of the world settings that `stage` would choose.
Edits clearStage();

/// What a scene needs before it is rendered: staging if it has no camera, or else the studio if nothing gives light
/// and no environment was chosen.
Edits completeForRender(const Scene& scene);

} // namespace raystage
