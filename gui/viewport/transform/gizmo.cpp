#include "gui/viewport/transform/gizmo.h"

#include <QPainter>

#include <numbers>

namespace raystage {
namespace {

using glm::dvec2;
using glm::dvec3;

constexpr int ringSides = 64;

dvec2 onCircle(int side) {
    const double turn = 2 * std::numbers::pi * side / ringSides;
    return {std::cos(turn), std::sin(turn)};
}

} // namespace

Gizmo::Gizmo(Operation operation, const SelectionFrame& frame, bool isLocal, const Lens& lens)
    : lens_(lens), pivot_(frame.pivot), towardsEye_(lens.towardsEye(pivot_)),
      axes_(isLocal ? frame.localAxes : glm::dmat3(1)), isLocal_(isLocal),
      unit_(radius * lens.pixelSizeAt(lens.depthOf(pivot_))) {
    const std::optional<dvec2> centre = lens.project(pivot_);
    // The camera that is looked through has its origin at the eye, give or take rounding.
    if (!centre || lens.depthOf(pivot_) < 1e-9 * length(pivot_) ||
        any(greaterThan(abs(*centre - lens.size() / 2.0), lens.size() / 2.0 + radius)))
        return;
    centre_ = toPoint(*centre);
    addCircle(operation == Operation::Move ? 8 : 1.22 * radius, operation == Operation::Move);
    for (int axis = 0; axis < 3; ++axis) {
        if (operation == Operation::Rotate) {
            addRing(axis);
        } else {
            addPlane(axis);
            addArm(axis, operation == Operation::Move);
        }
    }
}

void Gizmo::addArm(int axis, bool isArrow) {
    const std::optional<dvec2> end = lens_.project(pivot_ + axes_[axis] * unit_);
    if (!end || std::abs(dot(axes_[axis], towardsEye_)) > 0.97)
        return;
    const QPointF tip = toPoint(*end), ahead = toPoint(normalize(*end - toPixel(centre_)));
    const QPointF aside = QPointF(-ahead.y(), ahead.x()) * 5;
    const QPolygonF head =
        isArrow ? QPolygonF{tip + aside, tip + ahead * 15, tip - aside}
                : QPolygonF{tip + aside, tip + aside + ahead * 10, tip - aside + ahead * 10, tip - aside};
    handles_.push_back({along(axis), {QLineF(centre_ + ahead * 14, tip)}, head});
}

void Gizmo::addPlane(int axis) {
    if (std::abs(dot(axes_[axis], towardsEye_)) < 0.25)
        return;
    QPolygonF face;
    for (const dvec2 corner : {dvec2(0.38, 0.38), dvec2(0.6, 0.38), dvec2(0.6, 0.6), dvec2(0.38, 0.6)})
        if (const auto pixel =
                lens_.project(pivot_ + (axes_[(axis + 1) % 3] * corner.x + axes_[(axis + 2) % 3] * corner.y) * unit_))
            face << toPoint(*pixel);
    handles_.push_back({along(axis, true), {}, face});
}

void Gizmo::addRing(int axis) {
    const auto spoke = [&](int side) {
        return axes_[(axis + 1) % 3] * onCircle(side).x + axes_[(axis + 2) % 3] * onCircle(side).y;
    };
    Handle ring{along(axis)};
    // Only the near half, which is all of a ring that faces the eye.
    for (int side = 0; side < ringSides; ++side)
        if (dot(spoke(side) + spoke(side + 1), towardsEye_) > -0.3)
            addStroke(ring.strokes, lens_, pivot_ + spoke(side) * unit_, pivot_ + spoke(side + 1) * unit_);
    handles_.push_back(ring);
}

void Gizmo::addCircle(double pixels, bool isFilled) {
    Handle circle;
    for (int side = 0; side < ringSides; ++side) {
        const QPointF point = centre_ + toPoint(onCircle(side) * pixels);
        if (isFilled)
            circle.face << point;
        else
            circle.strokes.emplace_back(point, centre_ + toPoint(onCircle(side + 1) * pixels));
    }
    handles_.push_back(circle);
}

std::optional<Constraint> Gizmo::handleAt(QPointF point) const {
    std::optional<Constraint> nearest;
    double least = 8;
    for (const Handle& handle : handles_) {
        const double apart = handle.face.containsPoint(point, Qt::OddEvenFill) ? 0 : distanceTo(handle.strokes, point);
        if (apart < least) {
            least = apart;
            nearest = handle.constraint;
        }
    }
    return nearest;
}

void Gizmo::paint(QPainter& painter, std::optional<Constraint> hovered) const {
    for (const Handle& handle : handles_) {
        const Constraint& constraint = handle.constraint;
        const bool isHovered = constraint == hovered;
        QColor color = constraint.isFree() ? QColor(225, 226, 230) : axisColors[constraint.axis];
        if (isHovered)
            color = color.lighter(135);
        drawEdged(painter, color, (constraint.isFree() ? 1.4 : 2.2) + (isHovered ? 1.2 : 0),
                  [&] { painter.drawLines(handle.strokes); });
        QColor fill = color;
        if (handle.strokes.isEmpty() && !isHovered)
            fill.setAlpha(110);
        painter.setBrush(fill);
        drawEdged(painter, color, 1, [&] { painter.drawPolygon(handle.face); });
        painter.setBrush(Qt::NoBrush);
    }
}

} // namespace raystage
