#include "gui/output/step_memory.h"

#include <algorithm>
#include <utility>

namespace raystage {

StepMemory::StepMemory(Document& document)
    : position_(document.history().position()), values_(document.history().count() + 1) {
    // The history tells of a new step before the scene changes, and of undo and redo afterwards.
    const History& history = document.history();
    connect(&history, &History::changed, this, [this, &history] {
        const Scene carried = value();
        position_ = history.position();
        values_.resize(history.count() + 1);
        values_[position_] = carried;
    });
    connect(&document, &Document::sceneChanged, this, [this, &history] {
        const std::size_t position = history.position();
        if (std::exchange(position_, position) != position)
            emit travelled();
    });
}

void StepMemory::setSince(std::size_t position, const Scene& value) {
    for (position = std::min(position, position_); position <= position_; ++position)
        values_[position] = value;
}

} // namespace raystage
