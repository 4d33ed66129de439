#pragma once

#include "plugins/assimp/fbx_outline.h"

#include <glm/mat4x4.hpp>

namespace raystage::importer {

/// From a model to its parent, with its pivots, offsets and rotation order folded in.
glm::dmat4 localMatrixOf(const FbxObject& model);

/// From a model's geometry to the model.
glm::dmat4 geometricMatrixOf(const FbxObject& model);

/// From the units and axes that a file's settings declare to metres with Y up. Throws if they make no sense.
glm::dmat3 toMetresWithYUp(const FbxObject& settings);

} // namespace raystage::importer
