#pragma once

#include "gui/document/document.h"

#include <map>

namespace raystage {

/// A scene that is kept beside the document's, and goes back and forth with its undo history.
class StepMemory : public QObject {
    Q_OBJECT
public:
    /// Make it before connecting anything that reads it to the document.
    explicit StepMemory(Document& document);

    const Scene& value() const { return values_.at(state_); }
    /// For the present step and those that are made after it.
    void set(const Scene& value) { setSince(history_.state(), value); }
    /// The same, from an earlier state on.
    void setSince(History::State state, const Scene& value);

signals:
    /// Undo or redo has brought back another step's value.
    void travelled();

private:
    /// Returns whether the history has gone to a state that it was in before.
    bool catchUp();

    const History& history_;
    History::State state_;
    std::map<History::State, Scene> values_;
};

} // namespace raystage
