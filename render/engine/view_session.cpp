#include "render/engine/view_session.h"

#include "render/engine/view_refiner.h"

#include <tbb/task_arena.h>

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace raystage {

class ViewSession::Worker {
public:
    explicit Worker(Listener listener) : listener_(std::move(listener)) {}

    void post(ViewRequest request) {
        const std::scoped_lock lock(mutex_);
        if (newest_ == request)
            return;
        if (newest_ && needsNewSamples(*newest_, request))
            obsolete_.request_stop();
        newest_ = std::move(request);
        hasNews_ = true;
        wake_.notify_one();
    }

    using Question = std::function<void(ViewRefiner&)>;
    void ask(Question question) {
        const std::scoped_lock lock(mutex_);
        question_ = std::move(question);
        wake_.notify_one();
    }

    void setPaused(bool paused) {
        const std::scoped_lock lock(mutex_);
        isPaused_ = paused;
        wake_.notify_one();
    }

    bool isResting() {
        const std::scoped_lock lock(mutex_);
        return !isStepping_ && !hasReasonToWake();
    }

private:
    bool hasReasonToWake() const { return question_ || (!isPaused_ && (hasNews_ || hasWork_)); }

    void run(const std::stop_token& stop) {
        tbb::task_arena arena;
        std::unique_lock lock(mutex_);
        while (wake_.wait(lock, stop, [&] { return hasReasonToWake(); }) && !stop.stop_requested()) {
            const std::optional<ViewRequest> news = std::exchange(hasNews_, false) ? newest_ : std::nullopt;
            const Question question = std::exchange(question_, {});
            std::stop_source obsolete = obsolete_ = {};
            isStepping_ = true;
            lock.unlock();
            const std::stop_callback onClosing(stop, [&] { obsolete.request_stop(); });
            arena.execute([&] { step(news, question, stop, obsolete.get_token()); });
            lock.lock();
            isStepping_ = false;
            // Leaves the cores to whoever shows the coarse frame. In a drag, it is about to be replaced anyway.
            if (refiner_ && refiner_->isCoarse())
                wake_.wait_for(lock, stop, std::chrono::milliseconds(25), [&] { return hasNews_ || question_; });
        }
    }

    void step(const std::optional<ViewRequest>& news, const Question& question, const std::stop_token& stop,
              const std::stop_token& obsolete) {
        hasWork_ = false;
        try {
            if (!refiner_)
                refiner_.emplace();
            if (news)
                refiner_->accept(*news, stop);
            if (question)
                question(*refiner_);
            // A steady stream of questions must not starve the display.
            if (auto frame = isPaused_ ? nullptr : refiner_->nextFrame(stop, obsolete))
                listener_.frame(std::move(frame));
            hasWork_ = !refiner_->isFinished();
        } catch (const Cancelled&) {
            return; // the session is closing
        } catch (const std::bad_alloc&) {
            listener_.failure("there is not enough memory to show this scene");
        } catch (const std::exception& failure) {
            listener_.failure(failure.what());
        }
    }

    Listener listener_;
    std::mutex mutex_;
    std::condition_variable_any wake_;
    std::optional<ViewRequest> newest_;
    Question question_;
    bool hasNews_ = false, isStepping_ = false;
    std::atomic<bool> isPaused_ = false;
    std::stop_source obsolete_; ///< is stopped once the samples being taken will be thrown away

    // During a step, only the thread uses these.
    std::optional<ViewRefiner> refiner_;
    bool hasWork_ = false;

    std::jthread thread_{std::bind_front(&Worker::run, this)};
};

ViewSession::ViewSession(Listener listener) : worker_(std::make_unique<Worker>(std::move(listener))) {}

ViewSession::~ViewSession() = default;

void ViewSession::post(ViewRequest request) {
    worker_->post(std::move(request));
}

void ViewSession::inspect(glm::dvec2 point, int sample, std::function<void(std::vector<TracedRay>)> answer) {
    worker_->ask([=, answer = std::move(answer)](ViewRefiner& refiner) { answer(refiner.inspect(point, sample)); });
}

void ViewSession::setPaused(bool paused) {
    worker_->setPaused(paused);
}

bool ViewSession::isResting() const {
    return worker_->isResting();
}

} // namespace raystage
