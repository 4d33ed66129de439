#pragma once

#include "render/cuda/bvh/shapes.h"

namespace raystage::bvh {

/// Replaces the references to large and slanting triangles with several whose boxes fit more closely.
void splitTriangles(std::vector<Reference>& references, const Shapes& shapes, const std::stop_token& stop);

} // namespace raystage::bvh
