#pragma once

#include "render/kernel/scene_data.h"

struct RTCSceneTy;

// The kernels are built once for each instruction set, each as a module of its own. In one binary the linker would
// merge their inline functions, and an old processor could be handed a new one's code.
namespace raystage::kernel {

/// A rectangle of the picture.
struct Tile {
    const SceneData* scene;
    RTCSceneTy* geometry;
    uint32_t x, y, width, height;
};

struct KernelModule {
    /// Adds samples to `sums`, which has four floats for each target of each of the tile's pixels.
    void (*sample)(const Tile& tile, uint32_t firstSample, uint32_t sampleCount, float* sums);
    /// Writes the node and the depth under each pixel's centre to arrays that cover the whole picture.
    void (*findSurfaces)(const Tile& tile, uint32_t* nodes, float* depths);
};

} // namespace raystage::kernel

extern "C" [[gnu::visibility("default")]] const raystage::kernel::KernelModule* raystage_cpu_kernels();
