#pragma once

#include "render/kernel/scene_data.h"

struct RTCSceneTy;

// The kernels are built once for each instruction set, each as a module of its own. In one binary the linker would
// merge their inline functions, and an old processor could be handed a new one's code.
namespace raystage::kernel {

/// Embree rebuilds a tree's top level for any change, so the objects that are being dragged are kept apart.
struct Trees {
    RTCSceneTy* resting;
    RTCSceneTy* moving; ///< may be null
};

/// A rectangle of the picture.
struct Tile {
    const SceneData* scene;
    Trees trees;
    uint32_t x, y, width, height;
};

struct KernelModule {
    /// Adds samples to `sums`, which has four floats for each target of each of the tile's pixels.
    void (*sample)(const Tile& tile, uint32_t firstSample, uint32_t sampleCount, float* sums);
    /// Writes the part and the depth that one sample of each of the tile's pixels sees.
    void (*findParts)(const Tile& tile, uint32_t sample, uint32_t* parts, float* depths);
};

} // namespace raystage::kernel

extern "C" [[gnu::visibility("default")]] const raystage::kernel::KernelModule* raystage_cpu_kernels();
