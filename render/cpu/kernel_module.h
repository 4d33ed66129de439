#pragma once

#include "render/cpu/sphere_tree.h"
#include "render/kernel/light_probe.h"

#include <span>
#include <vector>

struct RTCSceneTy;

// The kernels are built once for each instruction set, each as a module of its own. In one binary the linker would
// merge their inline functions, and an old processor could be handed a new one's code.
namespace raystage::kernel {

/// Embree rebuilds a tree's top level for any change, so the objects that are being dragged are kept apart.
struct Trees {
    RTCSceneTy* resting;
    RTCSceneTy* moving; ///< may be null
    std::span<const SphereNode> spheres;
};

/// A rectangle of the picture.
struct Tile {
    const SceneData* scene;
    Trees trees;
    uint32_t x, y, width, height;
};

/// Light that a photon brings to one layer of one of the region's pixels.
struct Splat {
    uint32_t target;
    Float3 light;
};

/// Light that a path found by aiming from a surface that the camera does not see directly.
struct Spark {
    Float3 position;
    float toLight, light;
    uint32_t slot;
};

/// What paths note on their way.
struct Notes {
    std::vector<LitPoint<float>>* points; ///< where they gather light
    std::vector<Spark>* sparks;
};

struct KernelModule {
    /// Adds samples to `sums`, which has four floats for each target of each of the tile's pixels. Appends to those of
    /// the notes that are not null.
    void (*sample)(const Tile& tile, uint32_t firstSample, uint32_t sampleCount, float* sums, Notes notes);
    /// Writes the part and the depth that one sample of each of the tile's pixels sees.
    void (*findParts)(const Tile& tile, uint32_t sample, uint32_t* parts, float* depths);
    // The rest do not read the tile's rectangle.
    /// Follows up to 2,048 rays as if they had left a path's first surface, and leaves out the lights that they meet at
    /// once.
    void (*followRays)(const Tile& tile, std::span<const Ray<float>> rays, float* radiances);
    /// Appends the points that rays meet first, but for emitters, with how far they went.
    void (*findSurfaces)(const Tile& tile, std::span<const Ray<float>> rays, std::vector<Landing<float>>& landings);
    void (*probeLights)(const Tile& tile, std::span<const LightProbe<float>> probes, float* answers);
    /// Follows some of the photons of the pass that begins at `firstSample`, and appends what they bring.
    void (*sendPhotons)(const Tile& tile, uint32_t firstSample, uint32_t first, uint32_t count,
                        std::vector<Splat>& splats);
};

} // namespace raystage::kernel

extern "C" [[gnu::visibility("default")]] const raystage::kernel::KernelModule* raystage_cpu_kernels();
