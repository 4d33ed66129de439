#pragma once

#include "scenegraph/model/edit.h"

#include <QObject>

#include <deque>

namespace raystage {

/// The steps that can be undone and redone. QUndoStack cannot drop its oldest steps once it holds any.
class History : public QObject {
    Q_OBJECT
public:
    /// Applies the edits to the document, and swaps its selection with this one.
    using Travel = std::function<void(const Edits& edits, std::vector<Id>& selection)>;

    struct Entry {
        QString name;
        Edits edits, inverse;
        std::vector<Id> selection;
        /// A step joins the one before, if that set the same properties in the same gesture.
        std::optional<std::uint64_t> gesture;
    };

    explicit History(Travel travel) : travel_(std::move(travel)) {}

    void record(Entry entry, const Scene& before, const Scene& after);
    void clear();
    void undo();
    void redo();

    int count() const { return int(entries_.size()); }
    /// How many of the steps are in effect.
    int position() const { return int(done_); }
    const QString& nameOf(int step) const { return entries_[step].name; }
    bool canUndo() const { return done_ > 0; }
    bool canRedo() const { return done_ < entries_.size(); }
    QString undoText() const { return canUndo() ? entries_[done_ - 1].name : QString(); }
    QString redoText() const { return canRedo() ? entries_[done_].name : QString(); }

    /// The memory that steps may hold beyond the scene's own. The oldest make way, but never the newest.
    void setBudget(std::size_t bytes) { budget_ = bytes; }

signals:
    void changed();

private:
    void keepToBudget(const Scene& scene);

    Travel travel_;
    std::deque<Entry> entries_;
    std::size_t done_ = 0;
    std::optional<Scene> gestureStart_;
    std::size_t budget_ = std::size_t(2) << 30;
    std::size_t mostHeld_ = 0; ///< an upper bound, which spares most steps a walk over the scene
};

} // namespace raystage
