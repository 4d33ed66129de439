#include "gui/document/document.h"

#include "gui/common/plain_text.h"
#include "scenegraph/io/scene_file.h"

#include <algorithm>
#include <utility>

namespace raystage {
namespace {

bool setSameProperties(const Edits& first, const Edits& second) {
    return std::ranges::equal(first, second, [](const Edit& a, const Edit& b) {
        const auto *one = std::get_if<Set>(&a), *other = std::get_if<Set>(&b);
        return one && other && one->id == other->id && one->property == other->property;
    });
}

} // namespace

class Document::Command : public QUndoCommand {
public:
    Command(Document& document, const QString& name, Edits edits, Change change, Step step)
        : QUndoCommand(name), document_(document), edits_(std::move(edits)), inverse_(std::move(change.inverse)),
          before_(document.scene_), firstResult_(std::move(change.scene)), selection_(document.selection_),
          gesture_(document.gesture_), step_(step) {}

    void redo() override {
        const std::optional<Scene> ready = std::exchange(firstResult_, std::nullopt);
        moveTo(ready ? *ready : applyEdits(document_.scene_, edits_).scene);
    }

    void undo() override {
        document_.endGesture();
        moveTo(applyEdits(document_.scene_, inverse_).scene);
    }

    int id() const override { return step_ == Step::Continuous ? 0 : -1; }

    bool mergeWith(const QUndoCommand* command) override {
        const auto& next = static_cast<const Command&>(*command);
        if (next.gesture_ != gesture_ || !setSameProperties(edits_, next.edits_))
            return false;
        edits_ = next.edits_;
        setObsolete(document_.scene_ == before_);
        return true;
    }

private:
    /// Undo brings back the selection that the step was made with, and redo the one that undo took away.
    void moveTo(const Scene& scene) { document_.show(scene, std::exchange(selection_, document_.selection_)); }

    Document& document_;
    Edits edits_, inverse_;
    Scene before_;
    std::optional<Scene> firstResult_;
    std::vector<Id> selection_;
    std::uint64_t gesture_;
    Step step_;
};

Document::Document() {
    connect(&jobs_, &JobQueue::failed, this, &Document::failed);
    staging_.follow(scene_);
}

Document::~Document() = default;

void Document::select(std::vector<Id> nodes) {
    std::erase_if(nodes, [&](Id id) { return !scene_.find(id) || !scene_.at(id).info().isNode(); });
    std::ranges::sort(nodes);
    nodes.erase(std::ranges::unique(nodes).begin(), nodes.end());
    if (nodes == selection_)
        return;
    selection_ = std::move(nodes);
    endGesture();
    emit selectionChanged();
}

bool Document::apply(const QString& stepName, const Plan& plan, Step step) {
    try {
        Edits edits = plan(scene_);
        Change change = applyEdits(scene_, edits);
        commit(stepName, std::move(edits), std::move(change), step);
        return true;
    } catch (const Error& error) {
        emit failed(error.what());
        return false;
    }
}

bool Document::apply(const QString& stepName, const Edits& edits, Step step) {
    return apply(stepName, [&](const Scene&) { return edits; }, step);
}

void Document::applyInBackground(const QString& stepName, const Plan& plan,
                                 const std::function<void(const Scene&)>& done) {
    jobs_.add(
        stepName,
        [plan, scene = scene_](const auto&) {
            Edits edits = plan(scene);
            Change change = applyEdits(scene, edits);
            return std::pair(std::move(edits), std::move(change));
        },
        [this, stepName, plan, done, revision = revision_](std::pair<Edits, Change> result) {
            if (revision != revision_)
                return applyInBackground(stepName, plan, done);
            const Scene before = scene_;
            commit(stepName, std::move(result.first), std::move(result.second), Step::Separate);
            done(before);
        });
}

void Document::commit(const QString& stepName, Edits edits, Change change, Step step) {
    if (change.scene != scene_)
        history_.push(new Command(*this, stepName, std::move(edits), std::move(change), step));
}

void Document::show(Scene scene, std::vector<Id> selection) {
    scene_ = std::move(scene);
    ++revision_;
    // No listener may find a node in the selection that has left the scene.
    const bool shrank = std::erase_if(selection_, [&](Id id) { return !scene_.find(id); }) > 0;
    staging_.follow(scene_);
    emit sceneChanged();
    if (shrank)
        emit selectionChanged();
    select(std::move(selection));
}

QString Document::title() const {
    return file_.empty() ? tr("Untitled") : toQt(file_.stem().string());
}

void Document::replace(const Scene& scene, const std::filesystem::path& file) {
    select({});
    history_.clear();
    scene_ = saved_ = scene;
    file_ = file;
    ++replacements_;
    emit replaced();
    show(scene, {});
}

void Document::save(const std::filesystem::path& file, const std::function<void()>& done) {
    endGesture();
    jobs_.add(
        tr("Saving %1").arg(toQt(file.filename().string())),
        [file, scene = scene_](const std::stop_token& stop) {
            saveScene(scene, file, stop);
            return scene;
        },
        [this, file, done, replacements = replacements_](const Scene& scene) {
            if (replacements != replacements_)
                return;
            saved_ = scene;
            file_ = file;
            emit saved();
            done();
        },
        LateResult::Keep);
}

} // namespace raystage
