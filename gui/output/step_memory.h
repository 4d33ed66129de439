#pragma once

#include "gui/document/document.h"

namespace raystage {

/// A scene that is kept beside the document's, and goes back and forth with its undo history.
class StepMemory : public QObject {
    Q_OBJECT
public:
    /// Make it before connecting anything that reads it to the document.
    explicit StepMemory(Document& document);

    const Scene& value() const { return values_[position_]; }
    std::size_t position() const { return position_; }
    /// For the present step and those that are made after it.
    void set(const Scene& value) { setSince(position_, value); }
    /// The same, from an earlier position on.
    void setSince(std::size_t position, const Scene& value);

signals:
    /// Undo or redo has brought back another step's value.
    void travelled();

private:
    std::size_t position_;
    std::vector<Scene> values_; ///< one for each position in the history
};

} // namespace raystage
