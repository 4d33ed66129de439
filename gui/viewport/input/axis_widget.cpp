#include "gui/viewport/input/axis_widget.h"

#include <QPainter>

#include <algorithm>

namespace raystage {
namespace {

constexpr double armLength = 31, ballRadius = 8.5, radius = armLength + ballRadius + 2, margin = 6;

} // namespace

AxisWidget::AxisWidget(const Lens& lens)
    : viewAxes_(lens.view().toWorld), centre_(lens.size().x - radius - margin, radius + margin) {
    for (int axis = 0; axis < 3; ++axis)
        for (const double sign : {1.0, -1.0})
            balls_.push_back({axis, glm::dmat3(sign)[axis]});
    std::ranges::sort(balls_, {}, [&](const Ball& ball) { return dot(ball.side, viewAxes_[2]); });
}

bool AxisWidget::contains(QPointF point) const {
    return QLineF(centre_, point).length() <= radius;
}

QPointF AxisWidget::positionOf(glm::dvec3 side) const {
    return centre_ + QPointF(dot(side, viewAxes_[0]), -dot(side, viewAxes_[1])) * armLength;
}

std::optional<glm::dvec3> AxisWidget::sideAt(QPointF point) const {
    std::optional<glm::dvec3> nearest;
    for (const Ball& ball : balls_)
        if (QLineF(positionOf(ball.side), point).length() <= ballRadius + 1)
            nearest = ball.side;
    return nearest;
}

void AxisWidget::paint(QPainter& painter, std::optional<QPointF> pointer) const {
    const bool isHovered = pointer && contains(*pointer);
    painter.save();
    painter.setPen(Qt::NoPen);
    painter.setBrush(isHovered ? QColor(128, 130, 136, 130) : QColor(24, 25, 28, 70));
    painter.drawEllipse(centre_, radius, radius);
    QFont font = painter.font();
    font.setBold(true);
    font.setPixelSize(11);
    painter.setFont(font);
    for (const auto& [axis, side] : balls_) {
        const QPointF at = positionOf(side);
        const bool isPositive = side[axis] > 0, isChosen = isHovered && sideAt(*pointer) == side;
        const QColor color = axisColors[axis].darker(dot(side, viewAxes_[2]) < -0.01 ? 125 : 100);
        painter.setPen(QPen(color, isPositive ? 2 : 1.3));
        if (isPositive)
            painter.drawLine(centre_, at);
        painter.setBrush(isPositive ? color : color.darker(260));
        painter.drawEllipse(at, ballRadius - 1, ballRadius - 1);
        painter.setPen(isChosen ? Qt::white : Qt::black);
        if (isPositive || isChosen)
            painter.drawText(QRectF(at - QPointF(12, 12), QSizeF(24, 24)), Qt::AlignCenter,
                             (isPositive ? QString() : QString("-")) + axisLetter(axis));
    }
    painter.restore();
}

} // namespace raystage
