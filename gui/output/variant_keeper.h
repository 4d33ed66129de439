#pragma once

#include "gui/document/document.h"
#include "gui/output/step_memory.h"

#include <QColor>
#include <QMessageBox>

#include <map>

namespace raystage {

/// Captures and shows variants. Variants share materials with the scene, so it also remembers how those looked when
/// they were captured: an edit to one reaches the variants only if the user wants that.
class VariantKeeper : public QObject {
    Q_OBJECT
public:
    /// What a worker has last found.
    struct Summary {
        std::map<Id, QList<QColor>> swatches;
        bool hasLeftCurrent = false; ///< the scene no longer looks like the variant that was last shown
        QString changedMaterials;    ///< a sentence on those that variants use; empty if there are none
    };

    VariantKeeper(Document& document, QWidget* window);

    const Summary& summary() const { return summary_; }
    /// None if there is none.
    Id current() const;

    void add(const QString& name);
    void update(Id variant, const std::function<void()>& done = [] {});
    /// Asks before it leaves a look that is not captured. The current variant is left as it is.
    void show(Id variant);
    /// Takes back the assignments and the hiding since the current variant was shown.
    void revert();
    void rename(Id variant, const QString& name);
    void remove(const std::vector<Id>& variants);
    void useSelectionInAll();

    /// Lets the variants have the changed materials.
    void acceptChanges();
    /// Keeps the variants as they were, and gives the scene changed copies.
    void separateChanges(const std::function<void()>& done);
    /// The plan for that.
    Plan separation() const;
    /// Goes on when no change to a material is in doubt, after asking if need be.
    void whenSettled(const std::function<void()>& proceed);
    /// The same, and asks first about changes to the look that the queue's variants would take back.
    void whenReadyToRender(const std::function<void()>& proceed);

signals:
    void summaryChanged();

private:
    using Answer = std::pair<QMessageBox::StandardButton, QString>;

    void capture(const QString& stepName, const Plan& plan, const std::function<void()>& done = [] {});
    /// Offers to capture changes to the look, or to go on `without`. Then it goes on as `whenSettled` does.
    void askAboutLook(const QString& consequence, const Answer& without, const std::function<void()>& proceed);
    void reviewAfresh();
    void review();

    Document& document_;
    QWidget* window_;
    StepMemory captured_;
    std::optional<Scene> reviewed_;
    bool needsReview_ = false;
    Summary summary_;
    JobQueue reviewer_, checker_;
};

} // namespace raystage
