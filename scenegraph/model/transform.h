#pragma once

#include "scenegraph/model/scene.h"

#include <glm/mat4x4.hpp>

namespace raystage {

/// Position x rotation x shear x scale.
glm::dmat4 localMatrix(const Entity& node);

/// The identity for Id::None.
glm::dmat4 worldMatrix(const Scene& scene, Id node);

/// Sets the transform properties so that `localMatrix` gives this affine matrix.
void setLocalMatrix(Entity& node, const glm::dmat4& matrix);

/// The same placement without scale, shear or mirroring: -Z and Y keep their directions. Cameras and lights use it.
glm::dmat4 rigidPart(const glm::dmat4& matrix);

} // namespace raystage
