#include "gui/common/job_queue.h"

#include "scenegraph/schema/error.h"

#include <QScopedValueRollback>

#include <algorithm>
#include <utility>

namespace raystage {

JobQueue::~JobQueue() {
    jobs_.stop.request_stop();
    edits_.stop.request_stop();
    workers_.waitForDone();
}

void JobQueue::afterEdits(const std::function<void()>& step, LateResult late) {
    if (!mustWait())
        return step();
    // As a job with no work it gets a turn of the event loop to itself, so that many in a row hold nothing up.
    enqueueEdit({tr("Catching up"), late, [step](const std::stop_token&) { return step; }});
}

void JobQueue::cancel() {
    behind_ = 0;
    for (Line* line : {&jobs_, &edits_}) {
        line->waiting.clear();
        line->stop.request_stop();
    }
    emit changed();
}

void JobQueue::cancelShown() {
    if (&shown() == &edits_)
        std::erase_if(edits_.waiting, [](const Job& job) { return job.late == LateResult::Drop; });
    std::stop_source(shown().stop).request_stop();
    emit changed();
}

bool JobQueue::hasResultToKeep() const {
    const auto isKept = [](const Job& job) { return job.late == LateResult::Keep; };
    return isKept(jobs_.running) || std::ranges::any_of(jobs_.waiting, isKept);
}

void JobQueue::enqueueEdit(Job job) {
    std::deque<Job>& waiting = edits_.waiting;
    const auto place = waiting.end() - static_cast<std::ptrdiff_t>(std::min(behind_, waiting.size()));
    if (job.series && place != waiting.begin() && place[-1].series == job.series && place[-1].title == job.title)
        place[-1] = std::move(job);
    else
        waiting.insert(place, std::move(job));
    startNext(edits_);
}

void JobQueue::startNext(Line& line) {
    if (!line.running.run && !line.waiting.empty()) {
        line.running = std::move(line.waiting.front());
        line.waiting.pop_front();
        if (line.running.begin)
            line.running.run = line.running.begin();
        line.stop = {};
        workers_.start([this, &line, job = line.running, stop = line.stop.get_token()] {
            QMetaObject::invokeMethod(
                this, [this, &line, deliver = attempt(job, stop)] { finish(line, deliver); }, Qt::QueuedConnection);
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

void JobQueue::finish(Line& line, const Delivery& deliver) {
    const Job job = std::exchange(line.running, {});
    if (deliver && (job.late == LateResult::Keep || !line.stop.stop_requested())) {
        const QScopedValueRollback turn(behind_, &line == &edits_ ? edits_.waiting.size() : 0);
        deliver();
    }
    startNext(line);
}

} // namespace raystage
