#pragma once

#include <QPointF>
#include <QString>

class QPainter;

namespace raystage {

/// Something that the pointer is in the middle of. It ends with one call of `confirm` or `cancel`, or with none if the
/// scene is replaced.
class Gesture {
public:
    virtual ~Gesture() = default;

    /// Is first called with the place where it began, and again when the pointer or the modifiers change.
    virtual void follow(QPointF pointer, Qt::KeyboardModifiers modifiers) = 0;
    virtual void type(int /*key*/, Qt::KeyboardModifiers /*modifiers*/) {}
    virtual void confirm() {}
    virtual void cancel() {}
    virtual QString hint() const { return {}; }
    virtual void paint(QPainter& /*painter*/) const {}
};

} // namespace raystage
