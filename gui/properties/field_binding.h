#pragma once

#include "gui/document/document.h"

namespace raystage {

/// What a field shows and edits: a property of some entities, or an option of a plugin.
class FieldBinding {
public:
    /// It may run later and on a worker, so it must own all that it reads.
    using Changer = std::function<Value(const Value&)>;
    /// Which of its values a change is given.
    enum class Basis { Present, StartOfGesture };

    FieldBinding(const Property& property, QString widgetName)
        : property_(property), widgetName_(std::move(widgetName)) {}
    FieldBinding(const FieldBinding&) = delete;
    FieldBinding& operator=(const FieldBinding&) = delete;
    virtual ~FieldBinding() = default;

    const Property& property() const { return property_; }
    /// Of the field's main widget.
    const QString& widgetName() const { return widgetName_; }

    /// Enough of the targets' values to show in what they disagree.
    virtual std::vector<const Value*> values() const = 0;
    /// Null if the targets disagree.
    const Value* commonValue() const;

    /// Sets each target to what `changer` makes of its own value. A continuous change may replace the one before.
    virtual void change(const Changer& changer, Step step, Basis basis) = 0;
    void set(const Value& value, Step step = Step::Separate);

    virtual void endGesture() = 0;
    /// Goes back to where the gesture began, which leaves no undo step.
    virtual void cancelGesture() = 0;

private:
    const Property& property_;
    QString widgetName_;
};

} // namespace raystage
