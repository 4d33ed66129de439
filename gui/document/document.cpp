#include "gui/document/document.h"

#include "gui/common/plain_text.h"
#include "scenegraph/io/scene_file.h"

#include <algorithm>
#include <utility>

namespace raystage {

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
    jobs_.addEdit(
        stepName,
        [plan, scene = scene_](const auto&) {
            Edits edits = plan(scene);
            Change change = applyEdits(scene, edits);
            return std::pair(std::move(edits), std::move(change));
        },
        [this, stepName, plan, done, revision = revision_, file = lastWritten_](std::pair<Edits, Change> result) {
            if (file != lastWritten_) // in the scene that has replaced it, the plan's IDs mean other things
                return;
            if (revision != revision_)
                return applyInBackground(stepName, plan, done);
            const Scene before = scene_;
            commit(stepName, std::move(result.first), std::move(result.second), Step::Separate);
            done(before);
        });
}

void Document::commit(const QString& stepName, Edits edits, Change change, Step step) {
    if (change.scene == scene_)
        return;
    const auto gesture = step == Step::Continuous ? std::optional(gesture_) : std::nullopt;
    history_.record({stepName, std::move(edits), std::move(change.inverse), selection_, gesture}, scene_, change.scene);
    show(std::move(change.scene), selection_);
}

/// Undo brings back the selection that the step was made with, and redo the one that undo took away.
void Document::travel(const Edits& edits, std::vector<Id>& selection) {
    endGesture();
    show(applyEdits(scene_, edits).scene, std::exchange(selection, selection_));
}

void Document::show(Scene scene, std::vector<Id> selection) {
    scene_ = std::move(scene);
    ++revision_;
    // No listener may find a node in the selection that has left the scene.
    const bool shrank = std::erase_if(selection_, [&](Id id) { return !scene_.find(id); }) > 0;
    assets_.follow(scene_);
    staging_.follow(scene_);
    emit sceneChanged();
    if (shrank)
        emit selectionChanged();
    select(std::move(selection));
}

QString Document::title() const {
    return file().empty() ? tr("Untitled") : toQt(file().stem().string());
}

void Document::restart(const Scene& scene, const SceneOrigin& origin, std::optional<Scene> saved) {
    select({});
    history_.clear();
    scene_ = scene;
    saved_ = std::move(saved);
    origin_ = origin;
    lastWritten_ = std::make_shared<SceneOrigin>(origin);
    emit replaced();
    assets_.forget();
    show(scene, {});
}

void Document::save(const std::filesystem::path& file, const std::function<void()>& done,
                    const std::function<void()>& conflict) {
    endGesture();
    const auto write = [file, scene = scene_, last = lastWritten_,
                        checks = bool(conflict)](const std::stop_token& stop) -> std::optional<SceneOrigin> {
        try {
            const std::string expected = checks && last->file == file ? last->digest : "";
            return *last = {file, saveScene(scene, file, stop, expected).digest};
        } catch (const ChangedOnDisk&) {
            return std::nullopt;
        }
    };
    const auto report = [this, done, conflict, scene = scene_,
                         last = lastWritten_](const std::optional<SceneOrigin>& written) {
        if (last != lastWritten_)
            return;
        if (!written)
            return conflict();
        saved_ = scene;
        origin_ = *written;
        emit saved();
        done();
    };
    jobs_.add(tr("Saving %1").arg(toQt(file.filename().string())), write, report, LateResult::Keep);
}

} // namespace raystage
