#pragma once

#include "scenegraph/model/scene.h"
#include "scenegraph/schema/error.h"

namespace raystage {

/// The file that raystage-gpu-check reads: the scene as a GPU would hold it for a final render, and the CPU's picture.
std::string dumpForGpu(const Scene& scene, Warnings& warnings);

} // namespace raystage
