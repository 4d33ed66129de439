#pragma once

#include "gui/common/job_queue.h"
#include "gui/output/rendering.h"
#include "scenegraph/queue/jobs.h"

#include <QAbstractTableModel>
#include <QElapsedTimer>

namespace raystage {

/// A path takes long to copy, and a queue may have 100,000 pictures.
using SharedFolder = std::shared_ptr<const std::filesystem::path>;

/// One picture of the queue.
struct QueueItem {
    enum class State { Waiting, Checking, Rendering, Writing, Done, Unwritten, Failed, Cancelled, Skipped };

    std::shared_ptr<const Scene> scene; ///< as it was when the queue was started
    const RenderJob job;
    SharedFolder folder;
    bool mayReplace = false;
    State state = State::Waiting;
    QString note;         ///< the time that it took, or the cause of its failure
    SharedRendering kept; ///< a whole picture that is not in its file yet
    std::weak_ptr<const Rendering> picture;
    int row = -1; ///< in the queue, once it is there

    std::filesystem::path file() const { return *folder / job.file; }
    bool isPending() const { return state < State::Done || state == State::Unwritten; }
    bool canBeRetried() const { return state > State::Done; }
};

using QueueItems = std::vector<std::shared_ptr<QueueItem>>;

/// Renders pictures one after another on a worker, and writes them. A file that cannot be written holds up the rest,
/// which would most likely fail too.
class RenderQueue : public QAbstractTableModel {
    Q_OBJECT
public:
    enum Column { FileColumn, StatusColumn, ColumnCount };
    /// From 0 to 1 for the picture that is being rendered, and else invalid.
    static constexpr int progressRole = Qt::UserRole;

    explicit RenderQueue(QObject* parent);

    const QueueItems& items() const { return items_; }
    /// -1 if nothing is under way.
    int activeRow() const { return active_ ? active_->row : -1; }
    QString summary() const;

    /// Takes new items, and notes the changes to those that it has. Those that are waiting will be rendered.
    void enqueue(const QueueItems& items);
    /// A picture that is being rendered is denoised and announced, but not written. A second call skips the denoising.
    void cancel(const QueueItems& items);
    /// Forgets all that is not pending.
    void clearFinished();

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : int(items_.size()); }
    int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : ColumnCount; }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

signals:
    /// An item has come, gone, or changed its state.
    void changed();
    void rendered(const raystage::FinishedRender& render);
    void written(const raystage::SharedRendering& rendering);
    void writeFailed(const std::shared_ptr<raystage::QueueItem>& item);
    /// Nothing is pending any more.
    void emptied();

private:
    using State = QueueItem::State;

    void startNext();
    void render();
    void write();
    void enter(State state);
    void finish(State state, const QString& note = {});
    void announceChanges();
    QString statusOf(const QueueItem& item) const;

    QueueItems items_;
    std::shared_ptr<QueueItem> active_;
    std::optional<Progress> progress_;
    QElapsedTimer clock_;
    std::stop_source finish_;
    JobQueue worker_;
};

} // namespace raystage
