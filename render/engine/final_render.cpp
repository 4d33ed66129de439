#include "render/engine/final_render.h"

#include "render/compile/sample_counts.h"
#include "render/engine/renderer.h"
#include "render/engine/surfaces.h"
#include "render/stopwatch.h"
#include "scenegraph/model/transform.h"

#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <mutex>
#include <utility>

namespace raystage {

Shot shotOf(const Scene& scene) {
    const Entity* camera = activeCamera(scene);
    if (!camera)
        throw Error("the scene has no camera");
    const int width = scene.render().get(keys::render::width), height = scene.render().get(keys::render::height);
    return {viewThrough(*camera, worldMatrix(scene, camera->id), renderAspect(scene)), width, height,
            scene.render().get(keys::render::mode), regionOf(scene.render())};
}

namespace {

/// Small passes first, for an early preview; then ones that fill packets with a single pixel's samples. They follow
/// from the count alone, so that the pixels do not depend on the machine's speed or its threads.
int passAfter(int samples) {
    if (samples < 16)
        return samples == 0 ? 4 : 16 - samples;
    return std::clamp(int(std::bit_floor(unsigned(samples))) / 2, 16, 64);
}

Picture enlarged(const Picture& small, glm::ivec2 size) {
    const auto stretched = [&]<class Value>(const std::vector<Value>& values) {
        std::vector<Value> more;
        more.reserve(values.empty() ? 0 : std::size_t(size.x) * size.y);
        for (std::size_t y = 0; !values.empty() && std::cmp_less(y, size.y); ++y)
            for (std::size_t x = 0, row = y * small.height / size.y * small.width; std::cmp_less(x, size.x); ++x)
                more.push_back(values[row + x * small.width / size.x]);
        return more;
    };
    return {size.x, size.y, stretched(small.pixels), stretched(small.backdrop)};
}

class FinalRender {
public:
    FinalRender(const Scene& scene, const RenderObserver& observer, std::stop_token stop, std::stop_token samplingEnds,
                const cuda::Driver* driver)
        : scene_(scene), observer_(observer), stop_(std::move(stop)), samplingEnds_(std::move(samplingEnds)),
          shot_(shotOf(scene)), target_(targetSamples(scene, shot_.mode)), timeLimit_(timeLimitOf(scene.render())) {
        const Entity& settings = scene.render();
        const bool isPath = shot_.mode == Mode::Path;
        extras_ = {isDenoised(settings), settings.get(keys::render::passes)};
        if (const double threshold = settings.get(keys::render::noiseThreshold); isPath && threshold > 0)
            convergence_.emplace(shot_.region.size().x, shot_.region.size().y, threshold,
                                 settings.get(keys::render::exposure));
        renderer_.setScene(scene, samplingEnds_, driver);
        if (observer_.prepared)
            observer_.prepared(renderer_.compiled().warnings());
        if (observer_.preview)
            offerSketch();
        renderer_.start(shot_, extras_);
        clock_ = {};
    }

    RenderResult run() {
        const double seconds = takeSamples();
        Picture picture = finishedPicture();
        if (extras_.passes) {
            picture.passes = renderer_.film().passes();
            addSurfacePasses(picture, renderer_, scene_);
        }
        return {std::move(picture), renderer_.samples(), seconds, renderer_.warnings()};
    }

    RenderResult runUndeveloped(int shares) {
        target_ = (target_ + shares - 1) / shares;
        const double seconds = takeSamples();
        if (observer_.progress)
            observer_.progress({1, renderer_.samples(), 0});
        Picture picture = renderer_.picture();
        if (extras_.passes)
            addSurfacePasses(picture, renderer_, scene_);
        picture.pixels = std::vector<glm::vec4>();
        return {std::move(picture), renderer_.samples(), seconds, renderer_.warnings(), renderer_.film().negative()};
    }

private:
    /// Returns the seconds that it took.
    double takeSamples() {
        report();
        // A time limit may leave far fewer samples than were asked for.
        const int asked = targetSamples(scene_, shot_.mode);
        renderer_.survey(timeLimit_ > 0 ? std::min(asked, 8) : asked, samplingEnds_);
        for (int pass = nextPass(); pass > 0 && !samplingEnds_.stop_requested(); pass = nextPass()) {
            if (!renderer_.addPass(pass, std::bind_front(&FinalRender::afterTile, this),
                                   convergence_ ? &*convergence_ : nullptr))
                break;
            if (convergence_)
                convergence_->update(renderer_.film(), renderer_.samples());
            offerPreview();
        }
        if (renderer_.samples() == 0)
            throw Cancelled();
        return clock_.seconds();
    }

    Picture finishedPicture() {
        if (stop_.stop_requested())
            return renderer_.picture();
        if (observer_.progress)
            observer_.progress({1, renderer_.samples(), 0, extras_.guides});
        try {
            return extras_.guides ? renderer_.denoisedPicture(stop_) : renderer_.picture();
        } catch (const Cancelled&) {
            return renderer_.picture();
        }
    }

    int nextPass() const {
        const int done = renderer_.samples(),
                  pass = std::min(shot_.mode == Mode::Path ? passAfter(done) : 16, target_ - done);
        if (convergence_ && convergence_->isFinished())
            return 0;
        if (timeLimit_ == 0)
            return pass;
        if (done == 0)
            return 1;
        const double fitting = (timeLimit_ - clock_.seconds()) * done / clock_.seconds();
        return int(std::clamp(std::round(fitting), 0.0, double(pass)));
    }

    bool afterTile(std::uint64_t samples) {
        taken_ += samples;
        if (const std::unique_lock lock(reporting_, std::try_to_lock); lock && sinceReport_.seconds() > 0.1)
            report();
        return !samplingEnds_.stop_requested();
    }

    void report() {
        sinceReport_ = {};
        if (!observer_.progress)
            return;
        const double seconds = clock_.seconds();
        double fraction = taken_ / (double(shot_.region.size().x) * shot_.region.size().y * target_);
        if (timeLimit_ > 0 && taken_ > 0)
            fraction = std::clamp(seconds / timeLimit_, fraction, 1.0);
        observer_.progress(
            {fraction, renderer_.samples(), fraction > 0 ? std::optional(seconds / fraction - seconds) : std::nullopt});
    }

    /// A large picture's first pass takes a while, so one sample for each block of its pixels comes first.
    void offerSketch() {
        constexpr int block = 4, fewestPixels = 200'000;
        const glm::ivec2 size = shot_.region.size(), whole(shot_.width, shot_.height), coarse = max(whole / block, 1);
        if (size.x * std::int64_t(size.y) < fewestPixels)
            return;
        const auto shareOf = [&](glm::ivec2 pixel) { return glm::dvec2(pixel) / glm::dvec2(whole); };
        renderer_.start({shot_.view, coarse.x, coarse.y, shot_.mode,
                         Region::between(shareOf(shot_.region.start), shareOf(shot_.region.end), coarse)},
                        {});
        if (renderer_.addPass(1, [&](std::uint64_t) { return !samplingEnds_.stop_requested(); }))
            observer_.preview(enlarged(renderer_.picture(), size));
    }

    void offerPreview() {
        if (!observer_.preview || renderer_.samples() == target_ || (lastPreview_ && lastPreview_->seconds() < 0.3))
            return;
        observer_.preview(renderer_.picture());
        lastPreview_.emplace();
    }

    const Scene& scene_;
    const RenderObserver& observer_;
    std::stop_token stop_, samplingEnds_;
    Shot shot_;
    int target_;
    double timeLimit_;
    Renderer::Extras extras_;
    std::optional<Convergence> convergence_;
    Renderer renderer_{Accelerator::Use::Rendering};
    std::atomic<std::uint64_t> taken_ = 0;
    std::mutex reporting_;
    Stopwatch clock_, sinceReport_;
    std::optional<Stopwatch> lastPreview_;
};

/// Viewports come first when both want the threads.
RenderResult atLowPriority(const std::function<RenderResult()>& render) {
    tbb::task_arena arena(tbb::task_arena::automatic, 1, tbb::task_arena::priority::low);
    try {
        return arena.execute(render);
    } catch (const std::bad_alloc&) {
        throw Error("there is not enough memory to render this scene at this size");
    }
}

} // namespace

Region regionOf(const Entity& settings) {
    using namespace keys::render;
    return Region::between(settings.get(regionStart), settings.get(regionEnd),
                           {settings.get(width), settings.get(height)});
}

bool isDenoised(const Entity& settings) {
    return settings.get(keys::render::mode) == Mode::Path && settings.get(keys::render::denoise);
}

double timeLimitOf(const Entity& settings) {
    return settings.get(keys::render::mode) == Mode::Path ? settings.get(keys::render::timeLimit) : 0;
}

RenderResult renderScene(const Scene& scene, const RenderObserver& observer, const std::stop_token& stop,
                         const std::stop_token& finish, const cuda::Driver* driver) {
    std::stop_source samplingEnds;
    const auto endSampling = [&] { samplingEnds.request_stop(); };
    const std::stop_callback onStop(stop, endSampling), onFinish(finish, endSampling);
    return atLowPriority([&] { return FinalRender(scene, observer, stop, samplingEnds.get_token(), driver).run(); });
}

RenderResult sampleScene(const Scene& scene, const RenderObserver& observer, int shares, const cuda::Driver* driver) {
    return atLowPriority([&] { return FinalRender(scene, observer, {}, {}, driver).runUndeveloped(shares); });
}

} // namespace raystage
