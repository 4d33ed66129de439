#pragma once

#include "gui/document/document.h"

namespace raystage {

/// The edits of one drag. Each sets the same properties, so the history joins them into one step, and drops that step
/// if they end where they began.
class DragEdit {
public:
    DragEdit(Document& document, QString stepName);

    /// Names a property that the drag may change. All are named before the first `apply`.
    void cover(Id id, const Property& property);
    void coverPlacement(Id node);

    /// The scene as the drag found it.
    const Scene& start() const { return start_; }
    /// The plan is given `start()`. Only its `Set`s of covered properties count, and the others go back to how they
    /// were. After a failure, which the document reports, nothing more is applied.
    void apply(const Plan& plan);
    void finish();
    void cancel();

private:
    bool applyOver(const Plan& plan);

    Document& document_;
    QString stepName_;
    Scene start_;
    std::vector<Set> originals_;
    bool hasBegun_ = false, isOver_ = false;
};

} // namespace raystage
