#include "gui/bridge/link_session.h"

#include "gui/common/plain_text.h"
#include "gui/outliner/outliner.h"
#include "gui/viewport/viewport.h"
#include "scenegraph/io/scene_file.h"

#include <QPointer>
#include <fcntl.h>

#include <algorithm>

namespace raystage {
namespace {

/// More would hold up the GUI thread for longer than a frame.
constexpr std::size_t mostEditsAtOnce = 2000, mostRowsToOpen = 200;

/// Empty unless setting them is all that a few edits do.
std::vector<std::pair<Id, const Property*>> propertiesSetBy(const Edits& edits) {
    std::vector<std::pair<Id, const Property*>> targets;
    for (const Edit& edit : edits) {
        const auto* set = std::get_if<Set>(&edit);
        if (!set || edits.size() > mostEditsAtOnce)
            return {};
        targets.emplace_back(set->id, set->property);
    }
    return targets;
}

/// Steps join only if they set the same properties, so each move sets the whole transform.
Edits withWholeTransforms(const Edits& edits, const Scene& after) {
    using namespace keys::node;
    const std::array<const Property*, 4> transform{&position, &rotation, &scale, &shear};
    Edits whole;
    Id last = Id::None;
    for (const Edit& edit : edits) {
        const auto* set = std::get_if<Set>(&edit);
        if (!set)
            return edits;
        if (std::ranges::find(transform, set->property) == transform.end()) {
            whole.push_back(edit);
        } else if (std::exchange(last, set->id) != set->id) {
            for (const Property* part : transform) {
                const Value* value = after.at(last).given(*part);
                whole.emplace_back(Set{last, part, value ? std::optional(*value) : std::nullopt});
            }
        }
    }
    return whole;
}

} // namespace

struct LinkSession::Delivery {
    Scene before;
    Edits edits;
    bool isFirst;
    std::string label, merge;
};

LinkSession::LinkSession(const Workbench& bench, bridge::Descriptor socket)
    : bench_(bench), latest_(bench.document.scene()) {
    bridge::Descriptor copy(fcntl(socket.number(), F_DUPFD_CLOEXEC, 0));
    connection_.emplace(std::move(socket), std::move(copy));
    connect(&bench.document, &Document::sceneChanged, this, [this] {
        const std::scoped_lock lock(mutex_);
        latest_ = bench_.document.scene();
    });
    connect(&bench.document, &Document::replaced, this, [this] { end(tr("the editor has opened another scene")); });
    thread_ = std::jthread(std::bind_front(&LinkSession::run, this));
}

LinkSession::~LinkSession() {
    end(tr("the editor has closed"));
}

void LinkSession::end(const QString& reason) {
    if (const std::scoped_lock lock(mutex_); reason_.empty())
        reason_ = reason.toStdString();
    thread_.request_stop();
}

void LinkSession::run(const std::stop_token& stop) {
    stop_ = stop;
    QString failure;
    try {
        const std::stop_callback onStop(stop, [&] { connection_->interrupt(); });
        converse(
            *this, [&] { return connection_->receive(); },
            [&](bridge::Frame frame) { connection_->send(std::move(frame)); });
    } catch (const Cancelled&) {
        const std::scoped_lock lock(mutex_);
        connection_->send(bridge::byeFrame(reason_));
    } catch (const std::exception& error) {
        failure = error.what();
        connection_->send(bridge::byeFrame(error.what()));
    }
    // Both can take long, so they are not left to the GUI thread.
    connection_.reset();
    merger_.reset();
    QMetaObject::invokeMethod(this, [this, failure] { emit ended(failure); }, Qt::QueuedConnection);
}

void LinkSession::welcome(const bridge::Client& client) {
    merger_ = std::make_unique<bridge::LinkMerger>(client);
    const Scene own = snapshot();
    const bool intrudes = client.resumes && own.hasChildren(Id::None) && !merger_->isLinkedTo(own);
    ask([this, client, intrudes](const Answer& answer) {
        if (intrudes)
            return end(tr("the editor has another scene open"));
        greeted_ = client;
        emit greeted();
        answer->set_value(Verdict::Done);
    });
}

void LinkSession::apply(const bridge::EditBatch& batch) {
    // The user goes on editing meanwhile, and then the merge is made again.
    for (Verdict verdict = Verdict::Outdated; verdict != Verdict::Done;) {
        const Scene own = snapshot();
        bridge::LinkMerger::Merge merge = merger_->merge(own, batch);
        if (merge.edits.empty())
            return;
        const auto delivery = std::make_shared<const Delivery>(
            own, batch.merge.empty() ? std::move(merge.edits) : withWholeTransforms(merge.edits, merge.scene),
            merge.isFirst, batch.label, batch.merge);
        verdict = ask(std::bind_front(&LinkSession::deliver, this, delivery));
        if (verdict == Verdict::Impossible)
            throw Error("it was cancelled in the editor");
    }
}

void LinkSession::save(const std::filesystem::path& file) {
    saveScene(snapshot(), file, stop_);
}

bridge::Host::Outcome LinkSession::handle(const std::string& type, const bridge::Message&, bridge::RequestId) {
    if (type != "await_picture")
        return Outcome::Unknown;
    if (ask(std::bind_front(&LinkSession::awaitPicture, this)) != Verdict::Done)
        throw Error("the editor's viewport is hidden or paused");
    return Outcome::Done;
}

Scene LinkSession::snapshot() {
    const std::scoped_lock lock(mutex_);
    return latest_;
}

LinkSession::Verdict LinkSession::ask(std::function<void(const Answer&)> task) {
    auto answer = std::make_shared<Answer::element_type>();
    std::future<Verdict> verdict = answer->get_future();
    QMetaObject::invokeMethod(
        this,
        [this, task = std::move(task), answer = std::move(answer)] {
            if (!isEnding())
                task(answer);
        },
        Qt::QueuedConnection);
    // The GUI thread may itself be waiting for this one to end.
    while (verdict.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready && !stop_.stop_requested()) {
    }
    if (stop_.stop_requested())
        throw Cancelled();
    try {
        return verdict.get();
    } catch (const std::future_error&) {
        return Verdict::Impossible;
    }
}

void LinkSession::deliver(const std::shared_ptr<const Delivery>& delivery, const Answer& answer) {
    Document& document = bench_.document;
    if (document.jobs().mustWait())
        return document.jobs().afterEdits(
            [self = QPointer(this), delivery, answer] {
                if (self)
                    self->deliver(delivery, answer);
            },
            LateResult::Keep);
    if (document.scene() != delivery->before)
        return answer->set_value(Verdict::Outdated);
    const auto finish = [self = QPointer(this), delivery, answer](const Scene& before) {
        const bool isApplied = before == delivery->before;
        if (self && isApplied && delivery->isFirst)
            self->showFirst(!before.hasChildren(Id::None));
        answer->set_value(isApplied ? Verdict::Done : Verdict::Outdated);
    };
    auto merge = std::pair(delivery->merge, propertiesSetBy(delivery->edits));
    if (merge.second.empty() || merge != lastMerge_ || delivery->merge.empty()) {
        document.endGesture();
        stepName_ = delivery->label.empty() ? tr("Update from %1").arg(toQt(greeted_.program))
                                            : toQt(delivery->label).simplified();
    }
    lastMerge_ = std::move(merge);
    if (delivery->edits.size() > mostEditsAtOnce)
        document.applyInBackground(
            stepName_, [delivery](const Scene& now) { return now == delivery->before ? delivery->edits : Edits(); },
            finish);
    else if (document.apply(stepName_, delivery->edits, delivery->merge.empty() ? Step::Separate : Step::Continuous))
        finish(delivery->before);
}

void LinkSession::showFirst(bool wasEmpty) {
    bringForward(bench_.dock("viewportDock"));
    if (!wasEmpty)
        return bench_.viewport.navigator().frameAll();
    bench_.viewport.setMode(Mode::Path);
    bench_.viewport.navigator().showScene();
    const Scene& scene = bench_.document.scene();
    for (const Id group : scene.childrenOf(Id::None))
        if (scene.childrenOf(group).size() <= mostRowsToOpen)
            bench_.outliner.expandNode(group);
}

void LinkSession::awaitPicture(const Answer& answer) {
    auto* waiter = new QObject(this);
    const auto check = [waiter, answer, &viewport = bench_.viewport] {
        if (!viewport.isUpToDate() && !viewport.isPaused())
            return;
        answer->set_value(viewport.isUpToDate() ? Verdict::Done : Verdict::Impossible);
        viewport.disconnect(waiter);
        waiter->deleteLater();
    };
    keepUpToDate(waiter, bench_.viewport, &Viewport::changed, check);
}

} // namespace raystage
