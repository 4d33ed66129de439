#include "render/engine/view_refiner.h"

#include "render/compile/sample_counts.h"
#include "render/engine/surfaces.h"
#include "render/image/display.h"
#include "render/stopwatch.h"
#include "scenegraph/model/edit.h"
#include "scenegraph/model/invalidation.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <utility>

namespace raystage {
namespace {

constexpr double firstFrameSeconds = 0.012, passSeconds = 0.25;

/// Tracing takes every core, so its threads give way to those that answer the user. On Linux, 0 means this thread
/// alone.
void lowerThisThread() {
    thread_local bool isLowered = false;
    if (!std::exchange(isLowered, true))
        setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, getpid()) + 8);
}

} // namespace

bool needsNewSamples(const ViewRequest& before, const ViewRequest& after) {
    if (Shot{before.view, before.width, before.height, before.mode} !=
            Shot{after.view, after.width, after.height, after.mode} ||
        before.regionStart != after.regionStart || before.regionEnd != after.regionEnd || before.driver != after.driver)
        return true;
    // The thread that posts requests asks too, and has no time to go through a large change.
    if (constexpr std::size_t mostLookedAt = 1000; !after.scene.fewDifferencesFrom(before.scene, mostLookedAt))
        return true;
    std::set<Stage> stages = invalidatedBetween(before.scene, after.scene);
    stages.erase(Stage::Display);
    return !stages.empty();
}

void ViewRefiner::accept(const ViewRequest& request, const std::stop_token& stop) {
    const std::unique_ptr<const ViewRequest> before = std::move(request_);
    if (!before || needsNewSamples(*before, request)) {
        // The editor draws its own backdrop and grid behind a Solid view.
        const Edits forSolid{setTo(Id::World, keys::world::backdrop, Backdrop::Transparent),
                             setTo(Id::World, keys::world::environment, EnvironmentKind::None)};
        renderer_.setScene(applyEdits(request.scene, request.mode == Mode::Solid ? forSolid : Edits()).scene, stop,
                           request.driver);
        next_ = Next::FirstFrame;
    } else if (next_ != Next::FirstFrame && next_ != Next::FullSize) {
        next_ = Next::Redraw;
    }
    request_ = std::make_unique<const ViewRequest>(request);
}

bool ViewRefiner::wantsDenoising() const {
    return request_->mode == Mode::Path && request_->scene.render().get(keys::render::denoise);
}

ViewRefiner::Next ViewRefiner::stepAfterThis() const {
    if (shrink_ > 1)
        return Next::FullSize;
    if (renderer_.samples() < targetSamples(request_->scene, request_->mode))
        return Next::Pass;
    return wantsDenoising() && !denoised_ ? Next::Denoise : Next::Nothing;
}

Region ViewRefiner::refinedRegion() const {
    return Region::between(request_->regionStart, request_->regionEnd,
                           max(glm::ivec2(request_->width, request_->height), 1));
}

std::vector<TracedRay> ViewRefiner::inspect(glm::dvec2 point, int sample) {
    if (!request_)
        return {};
    const glm::ivec2 size = max(glm::ivec2(request_->width, request_->height), 1);
    const glm::ivec2 pixel = clamp(glm::ivec2(point * glm::dvec2(size)), glm::ivec2(0), size - 1);
    return traceRays(renderer_, {request_->view, size.x, size.y, request_->mode, {pixel, pixel + 1}}, sample);
}

int ViewRefiner::firstShrink() const {
    const double fullSeconds = firstSecondsPerPixel_.at(request_->mode) * request_->width * request_->height;
    return int(std::clamp(std::ceil(std::sqrt(fullSeconds / firstFrameSeconds)), 1.0, 24.0));
}

int ViewRefiner::nextPassSize() const {
    const double secondsEach =
        secondsPerSample_.at(request_->mode) * refinedRegion().size().x * refinedRegion().size().y;
    const int done = renderer_.samples(), left = targetSamples(request_->scene, request_->mode) - done;
    const auto fitting = unsigned(std::clamp(passSeconds / secondsEach, 1.0, 64.0));
    return std::max(1, std::min({int(std::bit_floor(fitting)), done, left}));
}

void ViewRefiner::start(int shrink) {
    shrink_ = shrink;
    const auto shrunk = [&](int pixels) { return (std::max(pixels, 1) + shrink - 1) / shrink; };
    renderer_.start({request_->view, shrunk(request_->width), shrunk(request_->height), request_->mode},
                    {.guides = request_->mode == Mode::Path && shrink == 1});
    surfaces_.reset();
    denoised_.reset();
    seconds_ = 0;
}

bool ViewRefiner::takePass(const std::function<bool()>& goesOn) {
    const Stopwatch clock;
    const Region region = refinedRegion();
    std::atomic<std::uint64_t> taken = 0;
    const bool isWhole = renderer_.addPass(
        nextPassSize(),
        [&](std::uint64_t samples) {
            lowerThisThread();
            taken += samples;
            return goesOn();
        },
        nullptr, renderer_.samples() > 0 ? &region : nullptr);
    if (taken > 0)
        secondsPerSample_[request_->mode] = clock.seconds() / taken;
    seconds_ += clock.seconds();
    return isWhole;
}

std::shared_ptr<const ViewFrame> ViewRefiner::nextFrame(const std::stop_token& stop, const std::stop_token& obsolete) {
    if (isFinished())
        return nullptr;
    // Whatever is given up or fails is followed by a fresh start.
    const Next step = std::exchange(next_, Next::FirstFrame);
    const Stopwatch clock;
    if (step == Next::FirstFrame || step == Next::FullSize)
        start(step == Next::FirstFrame ? firstShrink() : 1);
    const std::stop_token& givesUp = step == Next::FirstFrame ? stop : obsolete;
    Picture picture;
    try {
        // Not at once, so that it does not hold up the first frames after an edit.
        if (step == Next::Pass && renderer_.samples() >= 2)
            renderer_.survey(std::min(targetSamples(request_->scene, request_->mode), 8), givesUp);
        if (step == Next::Denoise)
            denoised_ = renderer_.denoisedPicture(givesUp);
        else if (step != Next::Redraw && !takePass([&] { return !givesUp.stop_requested(); }))
            return nullptr;
        if (!surfaces_)
            surfaces_ = std::make_shared<const SurfaceMap>(findSurfaces(renderer_, givesUp));
        picture = denoised_ && wantsDenoising() ? *denoised_ : renderer_.picture(givesUp);
    } catch (const Cancelled&) {
        return nullptr;
    }
    next_ = stepAfterThis();

    ViewFrame frame{*request_,
                    picture.width,
                    picture.height,
                    {},
                    surfaces_,
                    shrink_ > 1 ? 0 : renderer_.samples(),
                    targetSamples(request_->scene, request_->mode),
                    isFinished(),
                    seconds_,
                    renderer_.warnings()};
    if (request_->wantsLinear) {
        frame.linear.resize(picture.pixels.size());
        for (std::size_t pixel = 0; pixel < frame.linear.size(); ++pixel)
            frame.linear[pixel] = picture.overBackdrop(pixel);
    } else {
        frame.rgba = toDisplayBytes(picture, lookOf(request_->scene.render(), request_->mode));
    }
    if (step == Next::FirstFrame) {
        // One slow frame should not make the next a great deal coarser.
        double& estimate = firstSecondsPerPixel_.at(request_->mode);
        estimate = std::min(clock.seconds() / picture.pixels.size(), 2 * estimate);
    }
    // A frame that is out of date already would hold up the editor's drawing of the next.
    return givesUp.stop_requested() ? nullptr : std::make_shared<const ViewFrame>(std::move(frame));
}

} // namespace raystage
