#include "gui/document/history.h"

#include "gui/document/step_weight.h"

#include <algorithm>

namespace raystage {
namespace {

struct Weighing {
    std::size_t stepsKept = 0, bytes = 0;
};

/// `scenes` ends with the present one. `extras` is what each step holds beside its scene.
Weighing weighNewest(const std::vector<Scene>& scenes, const std::vector<std::size_t>& extras, std::size_t budget) {
    StepScales scales;
    scales.tare(scenes.back());
    Weighing kept;
    for (std::size_t step = extras.size(); step-- > 0; ++kept.stepsKept) {
        const std::size_t more = extras[step] + scales.weigh(scenes[step + 1].differencesFrom(scenes[step]));
        if (kept.stepsKept > 0 && kept.bytes + more > budget)
            break;
        kept.bytes += more;
    }
    return kept;
}

std::size_t bytesOf(const std::vector<Id>& selection) {
    return selection.size() * sizeof(Id);
}

} // namespace

void History::record(const QString& name, Snapshot before, const Scene& after, std::size_t bytes,
                     std::optional<std::uint64_t> gesture) {
    closeStep();
    openGesture_ = gesture;
    if (gesture)
        std::move(entries_.begin() + position(), entries_.end(), std::back_inserter(cutOff_));
    entries_.erase(entries_.begin() + position(), entries_.end());
    recorded_ += bytes + bytesOf(before.selection);
    entries_.push_back({name, std::move(before), ++lastState_});
    ++done_;
    if (recorded_ - writtenOff_ > budget_)
        keepToBudget(after);
    emit changed();
}

std::optional<Scene> History::startOfOpenStep(const QString& name, std::optional<std::uint64_t> gesture) const {
    if (gesture && gesture == openGesture_ && name == entries_.back().name)
        return entries_.back().farSide.scene;
    return std::nullopt;
}

void History::withdrawOpenStep() {
    entries_.pop_back();
    --done_;
    std::ranges::move(cutOff_, std::back_inserter(entries_));
    closeStep();
    emit changed();
}

void History::closeStep() {
    openGesture_.reset();
    cutOff_.clear();
}

void History::keepToBudget(const Scene& scene) {
    std::vector<Scene> scenes;
    std::vector<std::size_t> extras;
    std::vector<State> states;
    for (const Entry& entry : entries_) {
        scenes.push_back(entry.farSide.scene);
        extras.push_back(bytesOf(entry.farSide.selection));
        states.push_back(entry.state);
    }
    scenes.push_back(scene);
    weigher_.replaceWaiting(
        [scenes, extras, budget = budget_](const auto&) { return weighNewest(scenes, extras, budget); },
        [this, states, recorded = recorded_](const Weighing& kept) {
            writtenOff_ = recorded - std::min(recorded, kept.bytes);
            dropBefore(states[states.size() - kept.stepsKept]);
        });
}

void History::dropBefore(State oldest) {
    for (; canUndo() && entries_.front().state < oldest && count() > 1; --done_) {
        firstState_ = entries_.front().state;
        entries_.pop_front();
    }
    emit changed();
}

void History::clear() {
    weigher_.cancel();
    closeStep();
    entries_.clear();
    done_ = recorded_ = writtenOff_ = 0;
    firstState_ = ++lastState_;
    emit changed();
}

void History::travelTo(int target) {
    if (target < 0 || target > count() || target == position())
        return;
    closeStep();
    travel_([&](Snapshot& present) {
        while (position() != target)
            std::swap(present, entries_[position() > target ? --done_ : done_++].farSide);
    });
    emit changed();
}

bool History::canReach(State state) const {
    return state == firstState_ || std::ranges::binary_search(entries_, state, {}, &Entry::state) ||
           std::ranges::binary_search(cutOff_, state, {}, &Entry::state);
}

} // namespace raystage
