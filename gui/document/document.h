#pragma once

#include "gui/document/automatic_staging.h"
#include "scenegraph/schema/error.h"

#include <QUndoStack>

namespace raystage {

/// Works out the edits for a scene. It may throw.
using Plan = std::function<Edits(const Scene&)>;

enum class Step {
    Separate,
    Continuous, ///< joins the step before, if that set the same properties in the same gesture
};

/// The scene that is being edited, with its selection, its history and its file. Widgets show it and ask it for edits.
class Document : public QObject {
    Q_OBJECT
public:
    Document();
    ~Document() override;

    const Scene& scene() const { return scene_; }
    /// The scene as a render would light it.
    const AutomaticStaging& staging() const { return staging_; }
    QUndoStack& history() { return history_; }
    /// The long jobs that the user waits for, and can cancel.
    JobQueue& jobs() { return jobs_; }

    /// Nodes, in ID order.
    const std::vector<Id>& selection() const { return selection_; }
    void select(std::vector<Id> nodes);

    /// Makes one undoable step, or none if nothing changes. On failure it emits `failed` and returns false.
    bool apply(const QString& stepName, const Plan& plan, Step step = Step::Separate);
    bool apply(const QString& stepName, const Edits& edits, Step step = Step::Separate);
    /// For a plan that takes long. It runs on a worker, and again if the scene changed meanwhile.
    void applyInBackground(const QString& stepName, const Plan& plan,
                           const std::function<void(const Scene& before)>& done);
    /// The next continuous edit starts a step of its own.
    void endGesture() { ++gesture_; }

    /// Empty until the scene is saved.
    const std::filesystem::path& file() const { return file_; }
    /// The file's name without its folder and extension.
    QString title() const;
    bool isModified() const { return scene_ != saved_; }
    /// Starts afresh, with no history.
    void replace(const Scene& scene, const std::filesystem::path& file);
    /// Saves the scene as it is now, on a worker.
    void save(const std::filesystem::path& file, const std::function<void()>& done);

signals:
    /// Comes before `sceneChanged`, when IDs no longer mean what they did.
    void replaced();
    void sceneChanged();
    void selectionChanged();
    void saved();
    void failed(const QString& message);
    void warned(const raystage::Warnings& warnings);

private:
    class Command;
    void commit(const QString& stepName, Edits edits, Change change, Step step);
    void show(Scene scene, std::vector<Id> selection);

    Scene scene_, saved_;
    std::filesystem::path file_;
    std::vector<Id> selection_;
    std::uint64_t revision_ = 0, replacements_ = 0, gesture_ = 0;
    QUndoStack history_;
    AutomaticStaging staging_;
    JobQueue jobs_;
};

} // namespace raystage
