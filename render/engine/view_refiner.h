#pragma once

#include "render/engine/renderer.h"

#include <atomic>

namespace raystage {

/// Whether samples taken for one request are of no use for the other.
bool needsNewSamples(const ViewRequest& before, const ViewRequest& after);

/// Makes ever better frames of a view: a coarse one at once, and then passes that follow the measured speed.
class ViewRefiner {
public:
    void accept(const ViewRequest& request, const std::stop_token& stop);

    /// Null if it was given up because `isObsolete` became true. The first frame is never given up, or steady input
    /// would starve the display.
    std::shared_ptr<const ViewFrame> nextFrame(const std::stop_token& stop, const std::atomic<bool>& isObsolete);
    bool isFinished() const;

private:
    enum class Next { FirstFrame, FullSize, Pass, Redraw };

    void start(int shrink);
    int firstShrink() const;
    int nextPassSize() const;

    Renderer renderer_{Accelerator::Use::Editing};
    std::optional<ViewRequest> request_;
    Next next_ = Next::FirstFrame;
    int shrink_ = 1;
    std::shared_ptr<const SurfaceMap> surfaces_;
    double seconds_ = 0;
    std::map<Mode, double> secondsPerSample_{{Mode::Solid, 1e-7}, {Mode::Path, 1e-6}};
};

} // namespace raystage
