#pragma once

#include "render/engine/renderer.h"
#include "render/engine/view_session.h"

namespace raystage {

/// Whether samples taken for one request are of no use for the other.
bool needsNewSamples(const ViewRequest& before, const ViewRequest& after);

/// Makes ever better frames of a view: a coarse one at once, passes that follow the measured speed, and
/// at rest a denoised one.
class ViewRefiner {
public:
    void accept(const ViewRequest& request, const std::stop_token& stop);

    /// Null if it was given up because of `obsolete`. The first frame is never given up, or steady input
    /// would starve the display.
    std::shared_ptr<const ViewFrame> nextFrame(const std::stop_token& stop, const std::stop_token& obsolete);
    /// See `ViewSession::inspect`.
    std::vector<TracedRay> inspect(glm::dvec2 point, int sample);
    /// Whether the last frame was a coarse one.
    bool isCoarse() const { return next_ == Next::FullSize; }
    bool isFinished() const { return !request_ || next_ == Next::Nothing; }

private:
    enum class Next { FirstFrame, FullSize, Pass, Redraw, Denoise, Nothing };

    void start(int shrink);
    bool takePass(const std::function<bool()>& goesOn);
    bool wantsDenoising() const;
    Next stepAfterThis() const;
    Region refinedRegion() const;
    int firstShrink() const;
    int nextPassSize() const;

    Renderer renderer_{Accelerator::Use::Editing};
    std::unique_ptr<const ViewRequest> request_; ///< null until one is accepted, and after a failure
    Next next_ = Next::FirstFrame;
    int shrink_ = 1;
    std::shared_ptr<const SurfaceMap> surfaces_;
    std::optional<Picture> denoised_;
    double seconds_ = 0;
    std::map<Mode, double> secondsPerSample_{{Mode::Solid, 1e-7}, {Mode::Whitted, 5e-7}, {Mode::Path, 1e-6}};
    /// A first frame's rays lie far apart, and it has its surfaces to find.
    std::map<Mode, double> firstSecondsPerPixel_ = secondsPerSample_;
};

} // namespace raystage
