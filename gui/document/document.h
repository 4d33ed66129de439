#pragma once

#include "gui/document/asset_watcher.h"
#include "gui/document/automatic_staging.h"
#include "gui/document/history.h"
#include "scenegraph/io/recovery.h"
#include "scenegraph/model/edit.h"

namespace raystage {

/// Works out the edits for a scene. It may throw.
using Plan = std::function<Edits(const Scene&)>;

enum class Step {
    Separate,
    Continuous, ///< joins the step before, if that has the same name and gesture
};

/// The edit that gives a property back what it has now.
Set asItIs(const Entity& entity, const Property& property);

/// Without the keys in which a file holds the editor's view.
Scene withoutView(const Scene& scene);

/// The scene that is being edited, with its selection, its history and its file. Widgets show it and ask it for edits.
/// `selection`, `select` and `apply` do not wait for edits that are on their way, so commands use them `inTurn`.
class Document : public QObject {
    Q_OBJECT
public:
    Document();
    ~Document() override;

    const Scene& scene() const { return scene_; }
    /// Whether something that costs the size of the scene is too much for the GUI thread.
    bool isLarge() const { return scene_.nextId() > Id{2000}; }
    /// How many entities that thread has time to edit.
    static constexpr std::size_t mostAtOnce = 500;
    /// The scene as a render would light it.
    const AutomaticStaging& staging() const { return staging_; }
    History& history() { return history_; }
    AssetWatcher& assets() { return assets_; }
    const AssetWatcher& assets() const { return assets_; }
    /// The long jobs that the user waits for, and can cancel.
    JobQueue& jobs() { return jobs_; }

    /// Calls `step` once all that was asked for before it has landed, which is mostly at once, unless another scene
    /// has been opened by then. It must own all that it reads.
    void inTurn(const std::function<void()>& step, LateResult late = LateResult::Drop);
    /// The same, if anything is selected then.
    void withSelection(const std::function<void()>& step);
    /// Whether anything is selected, or may be once the edits on their way have landed.
    bool mayHaveSelection() const { return !selection_.empty() || jobs_.isEditing(); }

    /// Nodes, in ID order.
    const std::vector<Id>& selection() const { return selection_; }
    void select(std::vector<Id> nodes);

    /// Makes one undoable step, or none if nothing changes. On failure it emits `failed` and returns false.
    bool apply(const QString& stepName, const Plan& plan, Step step = Step::Separate);
    bool apply(const QString& stepName, const Edits& edits, Step step = Step::Separate);
    /// The same, behind the edits that are on their way. False if it has failed already.
    bool applyInTurn(const QString& stepName, const Edits& edits, Step step = Step::Separate);
    /// For a plan that takes long. It runs on a worker, and again if the scene changed meanwhile.
    void applyInBackground(const QString& stepName, const Plan& plan,
                           const std::function<void(const Scene& before)>& done);
    /// For a plan that edits `extent` entities, and owns all that it reads: at once if they are few and nothing is
    /// ahead, and else on a worker, where a continuous step replaces one of its gesture that has not begun. False if
    /// it has failed already.
    bool applyToMany(std::size_t extent, const QString& stepName, const Plan& plan, Step step = Step::Separate);
    /// The next continuous edit starts a step of its own.
    void endGesture() { ++gesture_; }

    /// Empty until the scene is saved.
    const std::filesystem::path& file() const { return origin_.file; }
    const SceneOrigin& origin() const { return origin_; }
    /// The file's name without its folder and extension.
    QString title() const;
    /// Looking around does not count.
    bool isModified() const;
    /// The scene with the view, as a file is to hold it.
    Scene sceneToWrite();
    /// Render settings with the view that the scene came with, if any.
    const Entity& viewOnOpening() const { return viewOnOpening_; }
    /// Starts afresh, with no history.
    void replace(const Scene& scene, const SceneOrigin& origin) { restart(scene, origin, true); }
    /// The same for work that its file does not hold.
    void recover(const Scene& scene, const SceneOrigin& origin) { restart(scene, origin, false); }
    /// Saves the scene on a worker, once edits have landed. Given `conflict`, it calls that rather than replace a
    /// version of the document's file that it did not read or write.
    void save(const std::filesystem::path& file, const std::function<void()>& done,
              const std::function<void()>& conflict = {});

signals:
    /// Comes before `sceneChanged`, when IDs no longer mean what they did.
    void replaced();
    void sceneChanged();
    void selectionChanged();
    /// Asks for the view as edits of the render settings.
    void viewWanted(raystage::Edits& view);
    void saved();
    void announced(const QString& news);
    void failed(const QString& message);
    void warned(const raystage::Warnings& warnings);

private:
    struct Request;
    struct Outcome;

    void restart(const Scene& scene, const SceneOrigin& origin, bool isSaved);
    void write(const std::filesystem::path& file, const std::function<void()>& done,
               const std::function<void()>& conflict);
    void travel(const std::function<void(History::Snapshot&)>& walk);
    Request requestFor(const QString& stepName, const Plan& plan, Step step) const;
    void submit(const Request& request, const std::function<void(const Scene& before)>& done);
    void commit(const Request& request, const Outcome& outcome);
    /// The selection must be one of that scene.
    void show(Scene scene, std::vector<Id> selection);

    Scene scene_;
    std::optional<Scene> saved_ = scene_;
    History::State savedState_ = 0;
    Entity viewOnOpening_{Kind::Render};
    SceneOrigin origin_;
    /// The worker's copy, which is ahead while saves are queued. A new scene gets a new one.
    std::shared_ptr<SceneOrigin> lastWritten_ = std::make_shared<SceneOrigin>();
    std::vector<Id> selection_;
    std::uint64_t revision_ = 0, gesture_ = 0;
    History history_{std::bind_front(&Document::travel, this)};
    AssetWatcher assets_;
    AutomaticStaging staging_;
    JobQueue jobs_;
};

} // namespace raystage
