#pragma once

#include "gui/common/job_queue.h"
#include "scenegraph/model/scene.h"

namespace raystage {

/// The steps that can be undone and redone. Each holds the scene on its far side, so travelling costs the same for
/// any step. QUndoStack cannot drop its oldest steps once it holds any.
class History : public QObject {
    Q_OBJECT
public:
    struct Snapshot {
        Scene scene;
        std::vector<Id> selection;
    };

    /// Gives `walk` the document's snapshot, and shows what that leaves in its place.
    using Travel = std::function<void(const std::function<void(Snapshot&)>& walk)>;
    /// Names a place in the history for good. Later places have higher numbers.
    using State = std::uint64_t;

    explicit History(Travel travel) : travel_(std::move(travel)) {}

    /// A step of a gesture stays open, and what it cuts off can be redone again if it is withdrawn.
    void record(const QString& name, Snapshot before, const Scene& after, std::size_t bytes,
                std::optional<std::uint64_t> gesture);
    /// The scene from before the open step, if that has this name and gesture.
    std::optional<Scene> startOfOpenStep(const QString& name, std::optional<std::uint64_t> gesture) const;
    void withdrawOpenStep();
    void clear();

    void travelTo(int target);
    void undo() { travelTo(position() - 1); }
    void redo() { travelTo(position() + 1); }

    int count() const { return int(entries_.size()); }
    /// How many of the steps are in effect.
    int position() const { return int(done_); }
    State state() const { return canUndo() ? entries_[done_ - 1].state : firstState_; }
    bool canReach(State state) const;
    const QString& nameOf(int step) const { return entries_[step].name; }
    bool canUndo() const { return done_ > 0; }
    bool canRedo() const { return done_ < entries_.size(); }
    QString undoText() const { return canUndo() ? entries_[done_ - 1].name : QString(); }
    QString redoText() const { return canRedo() ? entries_[done_].name : QString(); }

    /// The memory that steps may hold beyond the scene's own. Once a worker has weighed them, the oldest make way, but
    /// never the newest.
    void setBudget(std::size_t bytes) { budget_ = bytes; }
    bool isWeighing() const { return weigher_.isBusy(); }

signals:
    void changed();

private:
    struct Entry {
        QString name;
        Snapshot farSide;
        State state; ///< that it leads to
    };

    void closeStep();
    void keepToBudget(const Scene& scene);
    void dropBefore(State oldest);

    Travel travel_;
    std::deque<Entry> entries_;
    std::vector<Entry> cutOff_; ///< by the open step
    std::optional<std::uint64_t> openGesture_;
    std::size_t done_ = 0;
    State firstState_ = 0, lastState_ = 0;
    std::size_t budget_ = std::size_t(2) << 30;
    std::size_t recorded_ = 0;   ///< the bytes of all steps so far
    std::size_t writtenOff_ = 0; ///< those of them that are known not to be held, which spares most steps a weighing
    JobQueue weigher_;
};

} // namespace raystage
