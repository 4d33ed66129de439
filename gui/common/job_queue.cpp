#include "gui/common/job_queue.h"

#include "scenegraph/schema/error.h"

#include <algorithm>
#include <utility>

namespace raystage {

JobQueue::~JobQueue() {
    stop_.request_stop();
    worker_.waitForDone();
}

void JobQueue::cancel() {
    waiting_.clear();
    stop_.request_stop();
    emit changed();
}

bool JobQueue::hasResultToKeep() const {
    const auto isKept = [](const Job& job) { return job.late == LateResult::Keep; };
    return isKept(running_) || std::ranges::any_of(waiting_, isKept);
}

void JobQueue::enqueue(Job job) {
    waiting_.push_back(std::move(job));
    startNext();
}

void JobQueue::startNext() {
    if (!isBusy() && !waiting_.empty()) {
        running_ = std::move(waiting_.front());
        waiting_.pop_front();
        stop_ = {};
        worker_.start([this, job = running_, stop = stop_.get_token()] {
            QMetaObject::invokeMethod(
                this, [this, deliver = attempt(job, stop)] { finish(deliver); }, Qt::QueuedConnection);
        });
    }
    emit changed();
}

JobQueue::Delivery JobQueue::attempt(const Job& job, const std::stop_token& stop) {
    try {
        return job.run(stop);
    } catch (const Cancelled&) {
        return {};
    } catch (const std::bad_alloc&) {
        return [this, title = job.title] { emit failed(tr("%1: there is not enough memory").arg(title)); };
    } catch (const std::exception& failure) {
        return [this, message = QString(failure.what())] { emit failed(message); };
    }
}

void JobQueue::finish(const Delivery& deliver) {
    const Job job = std::exchange(running_, {});
    if (deliver && (job.late == LateResult::Keep || !stop_.stop_requested()))
        deliver();
    startNext();
}

} // namespace raystage
