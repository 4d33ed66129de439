#pragma once

#include "scenegraph/schema/error.h"
#include "scenegraph/staging/framing.h"

namespace raystage {

struct ViewRequest {
    Scene scene; ///< its samples setting is where refining ends
    View view;
    int width = 1, height = 1;
    Mode mode = Mode::Solid;

    bool operator==(const ViewRequest&) const = default;
};

/// What lies under the middle of each pixel of a frame.
struct SurfaceMap {
    std::vector<Id> nodes;     ///< None where there is no shape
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

    /// A paused session uses no CPU, and goes on from where it was.
    void setPaused(bool paused);

private:
    class Worker;
    std::unique_ptr<Worker> worker_;
};

} // namespace raystage
