#pragma once

#include "gui/document/document.h"

namespace raystage {

/// Keeps a copy of a document's unsaved work where the next start will find it.
class Autosave : public QObject {
    Q_OBJECT
public:
    /// `precaution` gives a plan that each copy undergoes first.
    Autosave(Document& document, std::function<Plan()> precaution);

    /// Goes on in a slot that was recovered, so that the work is at no time without a copy.
    void adopt(std::shared_ptr<RecoverySlot> slot);
    /// Removes the copy for good. A program that ends without this counts as having crashed.
    void finish();

private:
    void follow();
    void store();
    void clear();

    Document& document_;
    std::function<Plan()> precaution_;
    std::shared_ptr<RecoverySlot> slot_ = std::make_shared<RecoverySlot>();
    std::chrono::milliseconds delay_;
    bool mayHoldWork_ = false, hasWarned_ = false;
    QTimer due_;
    std::unique_ptr<JobQueue> worker_ = std::make_unique<JobQueue>(); ///< only it touches the slot
};

} // namespace raystage
