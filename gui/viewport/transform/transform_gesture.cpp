#include "gui/viewport/transform/transform_gesture.h"

#include "gui/viewport/input/interaction.h"
#include "gui/viewport/transform/gizmo.h"
#include "gui/viewport/viewport.h"

#include <QPainter>
#include <glm/ext/matrix_transform.hpp>

#include <cmath>

namespace raystage {
namespace {

using glm::dvec2;
using glm::dvec3;

constexpr double degreesStep = 5, factorStep = 0.1;

dvec3 anchorFor(const Lens& lens, dvec3 pivot, const Orbit& orbit) {
    return lens.depthOf(pivot) > 1e-3 * orbit.distance ? pivot : orbit.pivot;
}

/// Dividing by the steps in a unit gives 0.3 where multiplying by the step gives 0.30000000000000004.
double snapped(double amount, double step) {
    return step < 1 ? std::round(amount / step) / std::round(1 / step) : std::round(amount / step) * step;
}

} // namespace

TransformGesture::TransformGesture(Viewport& viewport, Operation operation, std::optional<Constraint> handle)
    : operation_(operation), lens_(viewport.lens()), frame_(viewport.interaction().pivot().frame()),
      anchor_(anchorFor(lens_, frame_.pivot, viewport.navigator().orbit())),
      centre_(lens_.project(anchor_).value_or(lens_.size() / 2.0)),
      step_(gridSpacing(viewport.navigator().orbit().halfHeight())), isByHandle_(handle.has_value()),
      prefersLocal_(viewport.interaction().settings().isLocal),
      prefersSnapping_(viewport.interaction().settings().snaps), constraint_(handle.value_or(Constraint())),
      amounts_(operation == Operation::Scale ? 1 : 0), transformation_(viewport.document(), operation, frame_.pivot) {}

void TransformGesture::follow(QPointF pointer, Qt::KeyboardModifiers modifiers) {
    if (!std::exchange(hasPointer_, true))
        start_ = pointer_ = toPixel(pointer);
    const dvec2 before = pointer_ - centre_, now = toPixel(pointer) - centre_;
    swept_ += std::atan2(before.y * now.x - before.x * now.y, dot(before, now));
    pointer_ = toPixel(pointer);
    snaps_ = prefersSnapping_ != modifiers.testFlag(Qt::ControlModifier);
    apply();
}

void TransformGesture::type(int key, Qt::KeyboardModifiers modifiers) {
    const int axisCount = constraint_.isFree() ? 3 : (constraint_.isPlane ? 2 : 1);
    if (key >= Qt::Key_X && key <= Qt::Key_Z)
        constrain(key - Qt::Key_X, modifiers.testFlag(Qt::ShiftModifier) && operation_ != Operation::Rotate);
    else
        typed_.type(key, operation_ == Operation::Rotate ? 1 : axisCount);
    apply();
}

/// The same key goes from the preferred axes to the other ones, and then lets go.
void TransformGesture::constrain(int axis, bool isPlane) {
    if (constraint_.axis != axis || constraint_.isPlane != isPlane)
        constraint_ = {axis, isPlane, prefersLocal_};
    else if (constraint_.isLocal == prefersLocal_)
        constraint_.isLocal = !prefersLocal_;
    else
        constraint_ = {};
}

/// The pointer slides on a plane through the anchor: the constraint's own, or the one that best faces the eye.
dvec3 TransformGesture::draggedOffset() const {
    const dvec3 towardsEye = lens_.towardsEye(anchor_);
    dvec3 normal(lens_.view().toWorld[2]);
    if (!constraint_.isFree()) {
        const dvec3 axis = axes()[constraint_.axis];
        const dvec3 own = constraint_.isPlane ? axis : towardsEye - axis * dot(axis, towardsEye);
        if (std::abs(dot(own, towardsEye)) > 0.02)
            normal = own;
    }
    const auto from = lens_.pointOnPlane(start_, anchor_, normal), to = lens_.pointOnPlane(pointer_, anchor_, normal);
    if (from && to)
        return (*to - *from) * axes();
    // Beyond the plane's horizon, it stays where it was; but a drag that began there slides on the picture.
    const double depth = lens_.depthOf(anchor_);
    return from ? amounts_ : (lens_.pointAt(pointer_, depth) - lens_.pointAt(start_, depth)) * axes();
}

double TransformGesture::draggedDegrees() const {
    if (constraint_.isFree())
        return glm::degrees(swept_);
    const dvec3 axis = axes()[constraint_.axis], towardsEye = lens_.towardsEye(anchor_);
    const double facing = dot(axis, towardsEye);
    if (!isByHandle_ || std::abs(facing) > 0.5)
        return glm::degrees(facing < -1e-9 ? -swept_ : swept_);
    // There is no going round a ring that is seen from its side, so it rolls under the pointer.
    const dvec3 nearSideGoes = cross(axis, towardsEye) * glm::dmat3(lens_.view().toWorld);
    return glm::degrees(dot(pointer_ - start_, normalize(dvec2(nearSideGoes.x, -nearSideGoes.y))) / Gizmo::radius);
}

double TransformGesture::draggedFactor() const {
    // From near the centre, a ratio of distances would leap.
    constexpr double leastReach = 30;
    const double reach = distance(start_, centre_);
    return 1 + (distance(pointer_, centre_) - reach) / std::max(reach, leastReach);
}

dvec3 TransformGesture::typedAmounts() const {
    if (operation_ == Operation::Rotate)
        return dvec3(typed_.at(0, 0));
    const bool isScale = operation_ == Operation::Scale;
    dvec3 amounts(0);
    for (int axis = 0, field = 0; axis < 3; ++axis)
        if (constraint_.allows(axis))
            amounts[axis] = typed_.at(isScale && typed_.count() == 1 ? 0 : field++, isScale ? 1 : 0);
    return amounts;
}

void TransformGesture::apply() {
    const bool isTyped = typed_.count() > 0;
    const auto settle = [&](dvec3 dragged, double step, double atRest) {
        amounts_ = isTyped ? typedAmounts() : dragged;
        for (int axis = 0; axis < 3; ++axis) {
            // Even a free drag is rounded, finely, so that it leaves numbers that can be read.
            if (!isTyped)
                amounts_[axis] = snapped(amounts_[axis], snaps_ ? step : step / 1000);
            if (operation_ != Operation::Rotate && !constraint_.allows(axis))
                amounts_[axis] = atRest;
        }
    };
    glm::dmat4 change(1);
    if (operation_ == Operation::Move) {
        settle(draggedOffset(), step_, 0);
        change = translate(change, amounts_);
    } else if (operation_ == Operation::Scale) {
        settle(dvec3(draggedFactor()), factorStep, 1);
        change = scale(change, amounts_);
    } else {
        settle(dvec3(draggedDegrees()), degreesStep, 0);
        const dvec3 axis = constraint_.isFree() ? dvec3(lens_.view().toWorld[2]) : glm::dmat3(1)[constraint_.axis];
        change = rotate(change, glm::radians(std::fmod(amounts_.x, 360)), axis);
    }
    transformation_.apply(change, constraint_.isLocal);
}

QString TransformGesture::describeAmounts() const {
    const auto number = [](double amount) { return QString::number(amount + 0.0, 'g', 4); };
    if (operation_ == Operation::Rotate)
        return tr("%1°").arg(typed_.count() > 0 ? typed_.text() + '|' : number(amounts_.x));
    QStringList numbers;
    for (int axis = 0; axis < 3; ++axis)
        if (constraint_.allows(axis))
            numbers << number(amounts_[axis]);
    if (operation_ == Operation::Scale)
        numbers.removeDuplicates();
    const QString text = typed_.count() > 0 ? typed_.text() + '|' : numbers.join(", ");
    return operation_ == Operation::Move ? tr("%1 m").arg(text) : tr("× %1").arg(text);
}

QString TransformGesture::hint() const {
    QStringList parts{nameOf(operation_), describeAmounts()};
    if (!constraint_.isFree()) {
        QString letters;
        for (int axis = 0; axis < 3; ++axis)
            if (constraint_.allows(axis))
                letters += axisLetter(axis);
        parts << (constraint_.isLocal ? tr("local %1") : tr("global %1")).arg(letters);
    }
    return parts.join("   ") + '\n' +
           (isByHandle_ ? tr("Ctrl: snap · Esc: cancel")
                        : tr("X Y Z: axis, twice for local, Shift for a plane · type a value · Ctrl: snap · "
                             "Enter or click: confirm · Esc: cancel"));
}

void TransformGesture::paint(QPainter& painter) const {
    const double reach = 20 * lens_.size().x * lens_.pixelSizeAt(lens_.depthOf(anchor_));
    for (int axis = 0; axis < 3 && !constraint_.isFree(); ++axis) {
        QList<QLineF> strokes;
        if (constraint_.allows(axis))
            addStroke(strokes, lens_, anchor_ - axes()[axis] * reach, anchor_ + axes()[axis] * reach);
        drawEdged(painter, axisColors[axis], 1.3, [&] { painter.drawLines(strokes); });
    }
    if (operation_ != Operation::Move && hasPointer_)
        drawEdged(painter, Qt::white, 1, [&] {
            painter.drawLine(toPoint(centre_), toPoint(pointer_));
            painter.drawEllipse(toPoint(centre_), 2, 2);
        });
}

} // namespace raystage
