#include "gui/document/document.h"

#include "gui/document/step_weight.h"

#include <QCoreApplication>
#include <malloc.h>

#include <algorithm>
#include <utility>

namespace raystage {
namespace {

void spareThisThreadFreeing() {
    Scene::delegateFreeingOnThisThread(
        [](std::function<void()> freeing) { QThreadPool::globalInstance()->start(std::move(freeing)); });
    qAddPostRoutine([] { Scene::delegateFreeingOnThisThread(nullptr); }); // the pool ends with the application
    // glibc would put off merging small freed blocks, and leave all of them to the next thread that frees a large one.
    mallopt(M_MXFAST, 0);
}

} // namespace

Set asItIs(const Entity& entity, const Property& property) {
    const Value* given = entity.given(property);
    return {entity.id, &property, given ? std::optional(*given) : std::nullopt};
}

struct Document::Request {
    QString stepName;
    Plan plan;
    std::optional<std::uint64_t> gesture;
    std::shared_ptr<SceneOrigin> file; ///< in a scene that has replaced this one's, the plan's IDs mean other things
};

/// All that landing a step needs and that costs its size, so that a worker can find it.
struct Document::Outcome {
    Outcome(const Plan& plan, const Scene& before, const std::optional<Scene>& startOfOpenStep)
        : scene(applyEdits(before, plan(before)).scene) {
        const std::vector<Scene::Difference> differences = scene.differencesFrom(before);
        isEmpty = differences.empty();
        endsWhereItBegan = scene == startOfOpenStep;
        bytes = StepScales().weigh(differences);
        for (const auto& [old, now] : differences)
            if (!now)
                removed.push_back(old->id);
        std::ranges::sort(removed);
    }

    Scene scene;
    bool isEmpty, endsWhereItBegan;
    std::size_t bytes;
    std::vector<Id> removed;
};

Document::Document() {
    spareThisThreadFreeing();
    connect(&jobs_, &JobQueue::failed, this, &Document::failed);
    staging_.follow(scene_);
}

Document::~Document() = default;

void Document::inTurn(const std::function<void()>& step, LateResult late) {
    jobs_.afterEdits(
        [this, step, file = lastWritten_] {
            if (file == lastWritten_)
                step();
        },
        late);
}

void Document::withSelection(const std::function<void()>& step) {
    inTurn([this, step] {
        if (!selection_.empty())
            step();
    });
}

void Document::select(std::vector<Id> nodes) {
    if (!std::ranges::is_sorted(nodes))
        std::ranges::stable_sort(nodes); // callers join sorted lists, which merging is quickest with
    nodes.erase(std::ranges::unique(nodes).begin(), nodes.end());
    // For many, listing all nodes is quicker than looking each one up.
    if (constexpr std::size_t mostLookedUp = 2000; nodes.size() > mostLookedUp)
        std::ranges::set_intersection(std::exchange(nodes, {}), scene_.nodeIds(), std::back_inserter(nodes));
    else
        std::erase_if(nodes, [&](Id id) { return !scene_.find(id) || !scene_.at(id).info().isNode(); });
    if (nodes == selection_)
        return;
    selection_ = std::move(nodes);
    endGesture();
    emit selectionChanged();
}

Document::Request Document::requestFor(const QString& stepName, const Plan& plan, Step step) const {
    return {stepName, plan, step == Step::Continuous ? std::optional(gesture_) : std::nullopt, lastWritten_};
}

bool Document::apply(const QString& stepName, const Plan& plan, Step step) {
    try {
        const Request request = requestFor(stepName, plan, step);
        commit(request, Outcome(plan, scene_, history_.startOfOpenStep(stepName, request.gesture)));
        return true;
    } catch (const Error& error) {
        emit failed(error.what());
        return false;
    }
}

bool Document::apply(const QString& stepName, const Edits& edits, Step step) {
    return apply(stepName, [&](const Scene&) { return edits; }, step);
}

bool Document::applyInTurn(const QString& stepName, const Edits& edits, Step step) {
    return applyToMany(edits.size(), stepName, [edits](const Scene&) { return edits; }, step);
}

void Document::applyInBackground(const QString& stepName, const Plan& plan,
                                 const std::function<void(const Scene&)>& done) {
    submit(requestFor(stepName, plan, Step::Separate), done);
}

bool Document::applyToMany(std::size_t extent, const QString& stepName, const Plan& plan, Step step) {
    if (extent <= mostAtOnce && !jobs_.mustWait())
        return apply(stepName, plan, step);
    submit(requestFor(stepName, plan, step), [](const Scene&) {});
    return true;
}

void Document::submit(const Request& request, const std::function<void(const Scene&)>& done) {
    const auto begin = [this, request] {
        return [plan = request.file == lastWritten_ ? request.plan : [](const Scene&) { return Edits(); },
                scene = scene_, start = history_.startOfOpenStep(request.stepName, request.gesture),
                revision = revision_](const auto&) { return std::pair(revision, Outcome(plan, scene, start)); };
    };
    const auto land = [this, request, done](const std::pair<std::uint64_t, Outcome>& result) {
        if (request.file != lastWritten_)
            return;
        if (result.first != revision_)
            return submit(request, done);
        const Scene before = scene_;
        commit(request, result.second);
        done(before);
    };
    jobs_.addEdit(request.stepName, begin, land, request.gesture);
}

void Document::commit(const Request& request, const Outcome& outcome) {
    if (outcome.isEmpty)
        return;
    Scene scene = outcome.scene;
    if (const std::optional<Scene> start = history_.startOfOpenStep(request.stepName, request.gesture); !start) {
        history_.record(request.stepName, {scene_, selection_}, scene, outcome.bytes, request.gesture);
    } else if (outcome.endsWhereItBegan) {
        scene = start->withIdsUsedBy(scene);
        history_.withdrawOpenStep();
    }
    std::vector<Id> surviving;
    std::ranges::set_difference(selection_, outcome.removed, std::back_inserter(surviving));
    show(std::move(scene), std::move(surviving));
}

/// Undo brings back the selection that the step was made with, and redo the one that undo took away.
void Document::travel(const std::function<void(History::Snapshot&)>& walk) {
    endGesture();
    History::Snapshot snapshot{scene_, selection_};
    walk(snapshot);
    show(snapshot.scene.withIdsUsedBy(scene_), std::move(snapshot.selection));
}

void Document::show(Scene scene, std::vector<Id> selection) {
    scene_ = std::move(scene);
    ++revision_;
    // No listener may find a node in the selection that has left the scene.
    const bool isOtherSelection = selection != selection_;
    selection_ = std::move(selection);
    assets_.follow(scene_);
    staging_.follow(scene_);
    emit sceneChanged();
    if (isOtherSelection)
        emit selectionChanged();
}

} // namespace raystage
