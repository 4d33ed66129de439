#include "gui/files/autosave.h"

#include <QElapsedTimer>

#include <utility>

namespace raystage {
namespace {

constexpr std::chrono::milliseconds shortestDelay{2000}, longestDelay{60000};

} // namespace

Autosave::Autosave(Document& document, std::function<Plan()> precaution)
    : document_(document), precaution_(std::move(precaution)), delay_(shortestDelay) {
    due_.setSingleShot(true);
    connect(&due_, &QTimer::timeout, this, &Autosave::store);
    connect(&document, &Document::sceneChanged, this, &Autosave::follow);
    connect(&document, &Document::saved, this, &Autosave::follow);
    connect(worker_.get(), &JobQueue::failed, this, [this](const QString& message) {
        if (!std::exchange(hasWarned_, true))
            emit document_.warned({"autosave is failing, so save your work: " + message.toStdString()});
        follow();
    });
}

void Autosave::follow() {
    if (!worker_)
        return;
    if (!document_.isModified())
        clear();
    else if (!due_.isActive()) // steady editing must not put it off
        due_.start(delay_);
}

void Autosave::store() {
    if (worker_->isBusy())
        return due_.start(delay_);
    mayHoldWork_ = true;
    const auto write = [slot = slot_, scene = document_.sceneToWrite(), plan = precaution_(),
                        origin = document_.origin()](const auto& stop) {
        QElapsedTimer clock;
        clock.start();
        slot->store(applyEdits(scene, plan(scene)).scene, origin, stop);
        return std::chrono::milliseconds(clock.elapsed());
    };
    worker_->add({}, write, [this](std::chrono::milliseconds taken) {
        delay_ = std::clamp(20 * taken, shortestDelay, longestDelay); // a large scene must not keep a core busy
        hasWarned_ = false;
    });
}

void Autosave::clear() {
    due_.stop();
    if (!std::exchange(mayHoldWork_, false))
        return;
    const auto remove = [slot = slot_](const auto&) {
        slot->clear();
        return true;
    };
    worker_->add({}, remove, [](bool) {});
}

void Autosave::adopt(std::shared_ptr<RecoverySlot> slot) {
    if (slot == slot_)
        return;
    clear();
    slot_ = std::move(slot);
    mayHoldWork_ = true;
}

void Autosave::finish() {
    due_.stop();
    worker_.reset();
    slot_->clear();
}

} // namespace raystage
