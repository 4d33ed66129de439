#pragma once

#include <QObject>
#include <QThreadPool>

#include <deque>
#include <functional>
#include <stop_token>

namespace raystage {

/// What becomes of the result of a job that was cancelled, but finished all the same.
enum class LateResult { Drop, Keep };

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
        enqueue(jobs_, jobOf(title, std::move(work), std::move(done), late));
    }

    /// The same for an edit. Edits have a line of their own, so that none waits behind an import or a save.
    template <class Work, class Done>
    void addEdit(const QString& title, Work work, Done done) {
        enqueue(edits_, jobOf(title, std::move(work), std::move(done), LateResult::Drop));
    }

    /// Calls `step` now, or once the edits that are on their way have landed.
    void afterEdits(const std::function<void()>& step);

    /// For work of which only the newest matters. The running job finishes, so that steady input starves nothing.
    template <class Work, class Done>
    void replaceWaiting(Work work, Done done) {
        jobs_.waiting.clear();
        add({}, std::move(work), std::move(done));
    }

    /// Asks what is running to stop, without waiting for it, and forgets the rest.
    void cancel();
    /// Asks only the job that `title` names to stop.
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
    struct Job {
        QString title;
        LateResult late = LateResult::Drop;
        std::function<Delivery(const std::stop_token&)> run;
    };

    struct Line {
        std::deque<Job> waiting;
        Job running;
        std::stop_source stop;
    };

    template <class Work, class Done>
    static Job jobOf(const QString& title, Work work, Done done, LateResult late) {
        return {title, late, [work = std::move(work), done = std::move(done)](const std::stop_token& stop) {
                    return Delivery([done, result = work(stop)]() mutable { done(std::move(result)); });
                }};
    }

    const Line& shown() const { return jobs_.running.run ? jobs_ : edits_; }
    void enqueue(Line& line, Job job);
    void startNext(Line& line);
    void runStepsAfterEdits();
    Delivery attempt(const Job& job, const std::stop_token& stop);
    void finish(Line& line, const Delivery& deliver);

    Line jobs_, edits_;
    std::deque<std::function<void()>> afterEdits_;
    QThreadPool workers_;
};

} // namespace raystage
