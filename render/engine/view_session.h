#pragma once

#include "render/engine/devices.h"
#include "render/engine/inspection.h"
#include "scenegraph/schema/error.h"
#include "scenegraph/staging/framing.h"

namespace raystage {

struct ViewRequest {
    Scene scene; ///< its samples setting is where refining ends
    View view;
    int width = 1, height = 1;
    Mode mode = Mode::Solid;
    /// As shares of the picture, from its top left. What lies outside keeps its first sample. The scene's own region is
    /// not looked at.
    glm::dvec2 regionStart{0}, regionEnd{1};
    bool wantsLinear = false;             ///< whether frames hold `linear` in place of `rgba`
    const cuda::Driver* driver = nullptr; ///< see `driverOf`

    bool operator==(const ViewRequest&) const = default;
};

/// What lies under the middle of each pixel of a frame.
struct SurfaceMap {
    std::vector<Id> nodes; ///< None where there is no shape
    std::vector<std::uint16_t> materialSlots;
    std::vector<float> depths; ///< along the view's -Z, in metres; infinite where there is no shape
};

struct ViewFrame {
    ViewRequest request;            ///< what this shows, which may be older than the last one posted
    int width = 0, height = 0;      ///< smaller than the request's in the first, coarse frame
    std::vector<std::uint8_t> rgba; ///< as from `toDisplayBytes`; in Solid mode the background is transparent
    std::shared_ptr<const SurfaceMap> surfaces;
    int samples = 0, targetSamples = 0; ///< a coarse frame has 0 samples
    bool isFinal = false;               ///< whether nothing follows, not even denoising
    double seconds = 0;
    Warnings warnings;
    std::vector<glm::vec4> linear; ///< scene-linear with associated alpha, over the backdrop; the top row comes first
};

/// Refines a view on a background thread, and sleeps when it is done. No call waits for that thread.
class ViewSession {
public:
    /// Both are called on the background thread, and never after the destructor has returned.
    struct Listener {
        std::function<void(std::shared_ptr<const ViewFrame>)> frame;
        std::function<void(const std::string& message)> failure;
    };

    explicit ViewSession(Listener listener);
    ~ViewSession();
    ViewSession(const ViewSession&) = delete;
    ViewSession& operator=(const ViewSession&) = delete;

    /// Replaces any request that is still waiting. Only the work that the difference calls for is redone.
    void post(ViewRequest request);

    /// Traces one sample of a point of the newest request's picture, given as shares of it from its top left. `answer`
    /// is called on the background thread, paused or not. It replaces any question that is still waiting.
    void inspect(glm::dvec2 point, int sample, std::function<void(std::vector<TracedRay>)> answer);

    /// A paused session uses no CPU, and goes on from where it was.
    void setPaused(bool paused);
    /// Whether its thread waits, and has nothing to wake for.
    bool isResting() const;

private:
    class Worker;
    std::unique_ptr<Worker> worker_;
};

} // namespace raystage
