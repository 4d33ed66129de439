#pragma once

#include <QObject>
#include <QThreadPool>

#include <deque>
#include <functional>
#include <optional>
#include <stop_token>

namespace raystage {

/// What becomes of the result of a job that was cancelled, but finished all the same.
enum class LateResult { Drop, Keep };

/// Has a worker destroy what would take long to.
template <class T>
void freeElsewhere(T unused) {
    QThreadPool::globalInstance()->start([held = new T(std::move(unused))] { delete held; });
}

/// Runs jobs one after another on a worker thread, and hands their results back to the GUI thread.
class JobQueue : public QObject {
    Q_OBJECT
public:
    JobQueue() { workers_.setMaxThreadCount(2); }
    ~JobQueue() override;

    /// `work(stop_token)` runs on the worker, so it must own all that it reads. `done(result)` runs on the GUI thread,
    /// unless the work throws.
    template <class Work, class Done>
    void add(const QString& title, Work work, Done done, LateResult late = LateResult::Drop) {
        jobs_.waiting.push_back({title, late, runOf(std::move(work), std::move(done))});
        startNext(jobs_);
    }

    /// The same for an edit. Edits have a line of their own, so that none waits behind an import or a save.
    /// `begin()` gives the work when its turn has come, so that it sees what the edits before it did.
    /// It takes the place of the one before it, if that has not begun and has the same series and title.
    template <class Begin, class Done>
    void addEdit(const QString& title, const Begin& begin, const Done& done, std::optional<std::uint64_t> series = {}) {
        enqueueEdit({title, LateResult::Drop, {}, [begin, done] { return runOf(begin(), done); }, series});
    }

    bool isEditing() const { return edits_.running.run || !edits_.waiting.empty(); }
    /// Whether anything in the line of edits is ahead of the caller. What an edit's `done` or a step adds to the line
    /// is part of it, and so goes ahead of all that was waiting.
    bool mustWait() const { return edits_.running.run || edits_.waiting.size() > behind_; }
    /// Calls `step` now if nothing is ahead, and else at its place in the line. `late` is for when an edit ahead of
    /// it is cancelled.
    void afterEdits(const std::function<void()>& step, LateResult late = LateResult::Drop);

    /// For work of which only the newest matters. The running job finishes, so that steady input starves nothing.
    template <class Work, class Done>
    void replaceWaiting(Work work, Done done) {
        jobs_.waiting.clear();
        add({}, std::move(work), std::move(done));
    }

    /// Asks what is running to stop, without waiting for it, and forgets the rest.
    void cancel();
    /// Asks only the job that `title` names to stop. An edit takes along those behind it, which counted on it.
    void cancelShown();

    bool isBusy() const { return shown().running.run != nullptr; }
    bool isCancelling() const { return isBusy() && shown().stop.stop_requested(); }
    /// Whether any job's result is of the kind that is kept, as that of writing a file is.
    bool hasResultToKeep() const;
    const QString& title() const { return shown().running.title; }

signals:
    void changed();
    void failed(const QString& message);

private:
    using Delivery = std::function<void()>;
    using Run = std::function<Delivery(const std::stop_token&)>;
    struct Job {
        QString title;
        LateResult late = LateResult::Drop;
        Run run;
        std::function<Run()> begin;
        std::optional<std::uint64_t> series;
    };

    struct Line {
        std::deque<Job> waiting;
        Job running;
        std::stop_source stop;
    };

    template <class Work, class Done>
    static Run runOf(Work work, Done done) {
        return [work = std::move(work), done = std::move(done)](const std::stop_token& stop) {
            return Delivery([done, result = work(stop)]() mutable { done(std::move(result)); });
        };
    }

    const Line& shown() const { return jobs_.running.run ? jobs_ : edits_; }
    void enqueueEdit(Job job);
    void startNext(Line& line);
    Delivery attempt(const Job& job, const std::stop_token& stop);
    void finish(Line& line, const Delivery& deliver);

    Line jobs_, edits_;
    std::size_t behind_ = 0; ///< while an edit lands, how many were waiting for it
    QThreadPool workers_;
};

} // namespace raystage
