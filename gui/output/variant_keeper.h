#pragma once

#include "gui/document/document.h"

#include <QColor>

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
    void update(Id variant);
    void show(Id variant);
    void rename(Id variant, const QString& name);
    void remove(const std::vector<Id>& variants);
    void useSelectionInAll();

    /// Lets the variants have the changed materials.
    void acceptChanges();
    /// Keeps the variants as they were, and gives the scene changed copies.
    void separateChanges(const std::function<void()>& done);
    /// Goes on when no change to a material is in doubt, after asking if need be.
    void whenSettled(const std::function<void()>& proceed);

signals:
    void summaryChanged();

private:
    void capture(const QString& stepName, const Plan& plan);
    void review();

    Document& document_;
    QWidget* window_;
    Scene captured_;
    std::optional<Scene> reviewed_;
    bool needsReview_ = false;
    Summary summary_;
    JobQueue reviewer_, checker_;
};

} // namespace raystage
