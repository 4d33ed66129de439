#pragma once

#include "render/cuda/buffer.h"
#include "render/cuda/launch.h"
#include "render/cuda/pace.h"

#include <functional>
#include <optional>
#include <vector>

namespace raystage::cuda {

/// The same samples of each pixel of some tiles, whose `firstSlot` need not be filled in.
struct Work {
    DeviceScene scene;
    std::span<const Tile> tiles;
    uint32_t firstSample, sampleCount;
    /// Asked between launches. After a no, tiles that are not finished are left out.
    std::function<bool()> goesOn;
};

/// Some tiles that were finished together, with the values of all their slots.
struct Finished {
    std::size_t firstTile; ///< among those of the work
    std::span<const Tile> tiles;
    std::span<const float> values;
    std::span<const uint32_t> parts;
};

/// Takes rays through the stages on a device. Rays wait on a stack, and each step takes a wave off its top, which
/// bounds the memory however they branch. Camera rays fill up a wave that would be short.
class Wavefront {
public:
    using Take = std::function<void(const Finished&)>;

    explicit Wavefront(Device& device) : device_(device) {}

    /// Gives `sumsPerPixel` values for each slot.
    void sample(const Work& work, const Take& take);
    /// Gives the part that each sample of each slot sees, and as its value the depth of the last.
    void findParts(const Work& work, const Take& take);

    /// That `sample` has traced so far, apart from Whitted mode's shadow rays.
    std::uint64_t rays() const { return rays_; }

private:
    /// Calls `finish` for one group of tiles after another, until it returns false.
    void forEachGroup(const Work& work, std::size_t mostSlots, const Take& take, const std::function<bool()>& finish);
    bool traceAll(const Work& work, Pace& pace);
    /// Sums what they bring to the whole region. Returns nothing after a stop.
    std::optional<ExactSums> sendPhotons(const Work& work);
    /// Launches up to so many of the camera rays that are left, and returns how many.
    uint32_t launchCameraRays(Stage stage, uint32_t most);
    bool hasCameraRays() const { return launch_.nextSample - launch_.firstSample < launch_.sampleCount; }
    /// Traces and shades the top of the stack, and returns how many rays took its place.
    uint32_t step(uint32_t waiting, uint32_t wave);
    void reserveStack(uint32_t kept, std::size_t needed);
    void reserveQueues(uint32_t wave);
    void limitQueues(uint32_t arrivals, uint32_t paths, uint32_t shadows);
    void shadePaths(uint32_t wave);
    /// Returns how many paths were queued. Throws if a queue was too short.
    uint32_t awaitQueues(uint32_t wave);

    Device& device_;
    Launch launch_{};
    Buffer tiles_{device_}, sizes_{device_}, stack_{device_}, traced_{device_}, arrivals_{device_}, shadows_{device_};
    Buffer coarse_{device_}, fine_{device_}, values_{device_}, parts_{device_};
    Buffer coarseSplats_{device_}, fineSplats_{device_};
    std::vector<float> hostValues_;
    std::vector<uint32_t> hostParts_;
    std::uint64_t rays_ = 0;
};

} // namespace raystage::cuda
