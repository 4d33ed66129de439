#include "gui/output/step_memory.h"

#include <utility>

namespace raystage {

StepMemory::StepMemory(Document& document) : history_(document.history()), state_(history_.state()) {
    values_.try_emplace(state_);
    connect(&document, &Document::sceneChanged, this, [this] {
        if (catchUp())
            emit travelled();
    });
}

bool StepMemory::catchUp() {
    const History::State before = std::exchange(state_, history_.state());
    if (!values_.try_emplace(state_, values_.at(before)).second)
        return state_ != before;
    std::erase_if(values_, [&](const auto& entry) { return !history_.canReach(entry.first); });
    return false;
}

void StepMemory::setSince(History::State state, const Scene& value) {
    catchUp();
    for (auto entry = values_.lower_bound(std::min(state, state_)); entry != values_.upper_bound(state_); ++entry)
        entry->second = value;
}

} // namespace raystage
