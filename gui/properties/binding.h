#pragma once

#include "gui/document/document.h"

namespace raystage {

/// Ties a field to one property of some entities. It shows the staged scene, so that the World tab tells the truth
/// about settings that a render would choose.
class Binding {
public:
    Binding(Document& document, const Property& property, std::vector<Id> targets);

    Document& document() const { return document_; }
    const Property& property() const { return property_; }
    const Scene& scene() const { return document_.staging().scene(); }

    /// One for each target that still exists.
    std::vector<const Value*> values() const;
    /// Null if the targets disagree.
    const Value* commonValue() const;
    bool isGiven() const;

    /// Sets each target to what `change` makes of its own value.
    void change(const std::function<Value(const Value&)>& change, Step step);
    void set(const Value& value, Step step = Step::Separate);
    void reset();

    void endGesture();
    /// Goes back to where the gesture began, which leaves no undo step.
    void cancelGesture();

private:
    struct Start {
        Scene own, shown;
    };
    QString stepName() const;

    Document& document_;
    const Property& property_;
    std::vector<Id> targets_;
    std::optional<Start> start_;
};

} // namespace raystage
