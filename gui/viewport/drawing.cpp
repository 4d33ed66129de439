#include "gui/viewport/drawing.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace raystage {

void addStroke(QList<QLineF>& strokes, const Lens& lens, glm::dvec3 from, glm::dvec3 to) {
    if (const auto line = lens.project(from, to))
        strokes.emplace_back(toPoint(line->first), toPoint(line->second));
}

double distanceTo(const QList<QLineF>& strokes, QPointF point) {
    double nearest = INFINITY;
    for (const QLineF& stroke : strokes) {
        const glm::dvec2 along = toPixel(stroke.p2() - stroke.p1()), offset = toPixel(point - stroke.p1());
        const double share = stroke.isNull() ? 0 : std::clamp(dot(offset, along) / dot(along, along), 0.0, 1.0);
        nearest = std::min(nearest, distance(offset, along * share));
    }
    return nearest;
}

void drawEdged(QPainter& painter, const QColor& color, double width, const std::function<void()>& draw) {
    for (const QPen& pen : {QPen(QColor(0, 0, 0, 120), width + 1.6), QPen(color, width)}) {
        painter.setPen(pen);
        draw();
    }
}

void drawCaption(QPainter& painter, const QRectF& area, Qt::Alignment alignment, const QString& text) {
    const QMarginsF padding(7, 3, 7, 3);
    const int flags = alignment.toInt() | Qt::TextWordWrap;
    painter.setPen(QColor(232, 233, 236));
    painter.setBrush(QColor(24, 25, 28, 200));
    const QRectF plate = painter.boundingRect(area - padding, flags, text) + padding;
    painter.save();
    painter.setPen(Qt::NoPen);
    painter.drawRoundedRect(plate, 4, 4);
    painter.restore();
    painter.drawText(area - padding, flags, text);
    painter.setBrush(Qt::NoBrush);
}

} // namespace raystage
