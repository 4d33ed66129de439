#pragma once

#include "gui/document/document.h"

namespace raystage {

/// The edits of one drag. The history joins them into one step, and drops that step if they end where they began.
class DragEdit {
public:
    /// `extent` is how many nodes it may change. Plans may run later or on a worker, and must own all that they read.
    DragEdit(Document& document, QString stepName, std::size_t extent = 1);

    /// The plan is given the scene as the drag found it, and makes only `Set`s. What earlier plans set, and it does
    /// not, goes back to how it was. After a failure, which the document reports, the drag is cancelled.
    void apply(const Plan& plan);
    void finish();
    void cancel();

private:
    struct Trail;
    bool applyOver(const Plan& plan);

    Document& document_;
    QString stepName_;
    std::size_t extent_;
    std::shared_ptr<Trail> trail_; ///< null until it has begun, and only plans look into it
    bool isOver_ = false;
};

} // namespace raystage
