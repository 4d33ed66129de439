#pragma once

#include "render/cuda/bvh/layout.h"
#include "render/cuda/exact_sums.h"
#include "render/kernel/path.h"

// What the host hands to a stage. Every pointer in it is a device address.
namespace raystage::cuda {

/// Those that allow for holes read maps while they trace, which takes registers.
enum class Stage : uint32_t {
    Clear,
    Start,
    Trace,
    TraceWithHoles,
    Solid,
    Whitted,
    Arrive,
    ShadeOpaque,
    ShadeGlass,
    ShadeLayered,
    ShadeGround,
    Shadows,
    ShadowsWithHoles,
    Resolve,
    FindParts,
    StartPhotons,
    LandPhotons,
    ShadePhotons,
    Splats,
    AddSplats,
    Count,
};

inline constexpr uint32_t shadingKinds = uint32_t(kernel::ShadingKind::Count);
static_assert(uint32_t(Stage::Shadows) - uint32_t(Stage::ShadeOpaque) == shadingKinds);

inline constexpr uint32_t sumsPerPixel = 4 * kernel::targetsPerPixel;

/// Photons add a colour to the Indirect layer or to OnGround.
inline constexpr uint32_t splatSumsPerPixel = 6;

struct DeviceScene {
    kernel::SceneData data;
    kernel::BvhData bvh;
};

struct Tile {
    uint32_t x, y, width, height;
    uint32_t firstSlot; ///< the pixels of a launch's tiles are numbered in turn
};

/// Paths of all ages share a wave, so each counts its own bounces.
template <template <class> class Record>
struct Aged {
    Record<float> record;
    int bounce;
};

struct QueueSizes {
    uint32_t paths, shadows, arrivals[shadingKinds];
};

struct Launch {
    DeviceScene scene;

    const Tile* tiles;
    uint32_t tileCount, slotCount;
    uint32_t firstSample, sampleCount;
    /// The camera ray of thread 0. The others go on through the slots, and then through the samples.
    uint32_t nextSlot, nextSample;

    QueueSizes* sizes;
    /// The top of the stack of rays that wait. Tracing takes them off, and shading puts what follows in their place.
    Queue<Aged<kernel::Path>> paths;
    Records<Aged<kernel::Arrival>> traced;
    Queue<Aged<kernel::Arrival>> arrivals[shadingKinds];
    Queue<kernel::ShadowRay<float>> shadows;

    uint32_t firstPhoton;
    ExactSums splats; ///< of all the region's pixels

    ExactSums sums;
    float* values;   ///< the sums as floats, or the depth of each slot
    uint32_t* parts; ///< of each sample of each slot
};

} // namespace raystage::cuda
