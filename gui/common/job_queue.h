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
    JobQueue() = default;
    ~JobQueue() override;

    /// `work(stop_token)` runs on the worker, so it must own all that it reads. `done(result)` runs on the GUI thread,
    /// unless the work throws.
    template <class Work, class Done>
    void add(const QString& title, Work work, Done done, LateResult late = LateResult::Drop) {
        enqueue({title, late, [work = std::move(work), done = std::move(done)](const std::stop_token& stop) {
                     return Delivery([done, result = work(stop)]() mutable { done(std::move(result)); });
                 }});
    }

    /// For work of which only the newest matters. The running job finishes, so that steady input starves nothing.
    template <class Work, class Done>
    void replaceWaiting(Work work, Done done) {
        waiting_.clear();
        add({}, std::move(work), std::move(done));
    }

    /// Asks the running job to stop, without waiting for it, and forgets the others.
    void cancel();

    bool isBusy() const { return running_.run != nullptr; }
    bool isCancelling() const { return isBusy() && stop_.stop_requested(); }
    /// Whether any job's result is of the kind that is kept, as that of writing a file is.
    bool hasResultToKeep() const;
    const QString& title() const { return running_.title; }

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

    void enqueue(Job job);
    void startNext();
    Delivery attempt(const Job& job, const std::stop_token& stop);
    void finish(const Delivery& deliver);

    std::deque<Job> waiting_;
    Job running_;
    std::stop_source stop_;
    QThreadPool worker_;
};

} // namespace raystage
