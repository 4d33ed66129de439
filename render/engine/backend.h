#pragma once

#include "render/compile/compiled_scene.h"
#include "scenegraph/model/objects.h"

namespace raystage {

/// The same samples of each pixel of some tiles.
struct Batch {
    const kernel::SceneData& scene;
    std::span<const Region> tiles;
    std::uint32_t firstSample, sampleCount;
    /// Asked often, from any thread. After a no, tiles that are not finished are left out.
    std::function<bool()> goesOn;
};

/// What runs the kernels. It calls back once for each finished tile, by its index and from any thread. The tile's
/// pixels come row by row.
class Backend {
public:
    /// `targetsPerPixel` sums for each pixel.
    using TakeSums = std::function<void(std::size_t tile, std::span<const glm::vec4> sums)>;
    /// The parts that each pixel's samples see, and the depth that the last of them does.
    using TakeParts =
        std::function<void(std::size_t tile, std::span<const std::uint32_t> parts, std::span<const float> depths)>;

    Backend() = default;
    Backend(const Backend&) = delete;
    Backend& operator=(const Backend&) = delete;
    virtual ~Backend() = default;

    /// Follows an update of the scene. Unless `hasNewGeometry`, it followed the one before, and objects at most moved.
    /// Throws Cancelled after a stop.
    virtual void follow(const CompiledScene& scene, bool hasNewGeometry, const std::stop_token& stop) = 0;
    /// A box around all objects.
    virtual Bounds bounds() const = 0;

    /// The sums include what the scene's photons bring.
    virtual void sample(const Batch& batch, const TakeSums& take) = 0;
    /// The first sample may be `kernel::centreSample`.
    virtual void findParts(const Batch& batch, const TakeParts& take) = 0;
};

} // namespace raystage
